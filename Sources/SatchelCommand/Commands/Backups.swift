import Foundation
import SatchelBase
import SatchelLibrary

extension Command {
    private static let replace = Option(name: "force", help: "Replace a library that has items")
    private static let fix = Option(name: "fix", help: "Mend what can be mended without losing anything")

    static let backup = Command(
        name: "backup", operands: "FILE", summary: "Write the database and the uploaded files to one ZIP file",
        discussion:
            "It is safe while the server runs. Downloads are left out. The file holds secrets, so only you can read it."
    ) { context in
        let (library, user) = try await context.open()
        guard user.isOwner else {
            throw CommandError("only the owner makes backups; 'satchel export json' has your own data")
        }
        let path = context.arguments.operands[0]
        try await blocking { try library.backups.write(to: path) }
        if context.wantsJSON { return try context.terminal.print(json: ["file": path]) }
        context.terminal.note("Backed up to \(path).")
    }

    static let restore = Command(
        name: "restore", operands: "FILE", summary: "Put a backup in the place of the library",
        discussion:
            """
            The backup is checked first, and a damaged one changes nothing. Stop the server. The old database is kept
            aside, and restoring that file undoes the restore.
            """,
        options: [replace]
    ) { context in
        let restorer = try Restorer(of: context.arguments.operands[0], into: context.home)
        let aside = try await blocking { try restorer.run(isForced: context.arguments.has(replace), now: Date()) }
        // A backup leaves out a search index that held deleted words.
        if restorer.isCurrentFormat { try await context.indexBooks(in: context.open().library) }
        if context.wantsJSON { return try context.terminal.print(json: ["previous": aside].compactMapValues { $0 }) }
        context.terminal.note("Restored." + (aside.map { " The old database is now \($0)." } ?? ""))
    }

    static let doctor = Command(
        name: "doctor", summary: "Check the database, the index, the files, the tools and the free space",
        discussion: "It exits with 0 if the library is sound, even with warnings.", options: [fix]
    ) { context in
        let findings = try await context.open().library.doctor.examine(fixing: context.arguments.has(fix))
        let table = Table(
            columns: ["CHECK", "STATUS", "DETAIL"].map { Table.Column(title: $0) },
            rows: findings.map { [$0.check, $0.status.rawValue, $0.detail] })
        try context.wantsJSON ? context.terminal.print(json: findings) : context.terminal.print(table)
        try PartialFailure.check(
            findings.filter { $0.status == .problem }.map { Failure(title: $0.check, CommandError($0.detail)) })
    }
}
