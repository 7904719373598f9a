import SatchelBase
import SatchelLibrary

extension Command {
    static let export = Command(
        name: "export", operands: "opml|json|markdown|geojson|gpx|csv",
        summary: "Write the subscriptions, the notes, the places or the whole library, to stdout",
        discussion: """
            opml has every subscription, with tags as folders. json has all of your own data, and add reads it back.
            markdown has your notes and bookmarks, and geojson, gpx and csv the places that you see.
            None holds the password of a private feed.
            """
    ) { context in
        let format = try context.arguments.choice(
            context.arguments.operands[0], of: "format",
            among: ["opml", "json", "markdown"] + PlaceFormat.allCases.map(\.rawValue))
        let (library, user) = try await context.open()
        let exporter = library.exporter(for: user)
        if let format = PlaceFormat(rawValue: format) {
            let leftOut = try await exporter.places(as: format) {
                try format == .geojson ? context.terminal.write(json: $0) : context.terminal.output.write($0)
            }
            if leftOut > 0 {
                context.terminal.note(
                    "Left out \(Readable.count(leftOut, "place")) with no position, which GPX cannot hold.")
            }
        } else if format == "opml" {
            try context.terminal.print(await exporter.opml())
        } else if format == "markdown" {
            let pictures = library.pictures(of: user)
            try context.terminal.print(await library.notes(of: user).markdown { (try? pictures.path(of: $0)) ?? "" })
        } else {
            try await exporter.json(to: context.terminal.write(json:))
        }
    }
}
