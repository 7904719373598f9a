import SatchelBase

/// Which scripts import which. A page names all that it will need, so that the browser does not find them one level
/// at a time.
enum Modules {
    /// These and all that they import at once, however indirectly. What they import on use is left out.
    static func graph(from roots: [String]) -> [String] {
        var found = roots
        var next = 0
        while next < found.count {
            found += imports(of: found[next]).filter { !found.contains($0) }
            next += 1
        }
        return found
    }

    private static func imports(of name: String) -> [String] {
        let lines = String(decoding: Assets.bytes(of: name), as: UTF8.self).split(separator: "\n")
        return lines.compactMap { line in
            guard line.hasPrefix("import ") || line.hasPrefix("} from ") else { return nil }
            return line.split(separator: "\"").dropFirst().first.map { resolve($0, from: name) }
        }
    }

    private static func resolve(_ path: Substring, from name: String) -> String {
        var segments = Array(name.split(separator: "/").dropLast())
        for segment in path.split(separator: "/") where segment != "." {
            if segment == ".." { _ = segments.popLast() } else { segments.append(segment) }
        }
        return segments.joined(separator: "/")
    }
}
