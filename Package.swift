// swift-tools-version: 6.2
import PackageDescription

let package = Package(
    name: "Satchel",
    platforms: [.macOS(.v15), .iOS(.v18)],
    products: [
        .executable(name: "satchel", targets: ["SatchelCommand"]),
        .library(name: "SatchelKit", targets: ["SatchelKit"]),
        .library(name: "SatchelURLSession", targets: ["SatchelURLSession"]),
        .library(name: "SatchelCurl", targets: ["SatchelCurl"]),
    ],
    targets: [
        .systemLibrary(name: "CCurl", path: "Sources/C/CCurl"),
        .systemLibrary(name: "CGnuTLS", path: "Sources/C/CGnuTLS"),
        .systemLibrary(name: "CGumbo", path: "Sources/C/CGumbo"),
        .systemLibrary(name: "CMicroHTTPD", path: "Sources/C/CMicroHTTPD"),
        .systemLibrary(name: "CQRencode", path: "Sources/C/CQRencode"),
        .systemLibrary(name: "CSodium", path: "Sources/C/CSodium"),
        .systemLibrary(name: "CSQLite", path: "Sources/C/CSQLite"),
        .systemLibrary(name: "CSystem", path: "Sources/C/CSystem"),
        .systemLibrary(name: "CXML", path: "Sources/C/CXML", pkgConfig: "libxml-2.0"),
        .systemLibrary(name: "CZlib", path: "Sources/C/CZlib"),
        .systemLibrary(name: "CZip", path: "Sources/C/CZip"),

        .plugin(name: "EmbedFiles", capability: .buildTool()),
        .target(name: "EmbeddedFiles", plugins: ["EmbedFiles"]),
        .target(name: "HTML", dependencies: ["SatchelBase"]),
        .target(name: "HTTPServer", dependencies: ["CMicroHTTPD", "CZlib", "SatchelBase"]),
        .target(name: "SQLite", dependencies: ["CSQLite"]),
        .target(name: "SatchelBase"),
        .target(name: "PublicKeys", dependencies: ["CGnuTLS", "SatchelBase"]),
        .target(name: "SatchelModel", dependencies: ["SatchelBase"]),
        .target(name: "SatchelKit", dependencies: ["SatchelBase"]),
        .target(name: "SatchelCurl", dependencies: ["CCurl", "SatchelKit"]),
        .target(name: "SatchelURLSession", dependencies: ["SatchelKit"]),
        .target(name: "SatchelFormats", dependencies: ["CGumbo", "CXML", "CZlib", "SatchelKit", "SatchelModel"]),
        .target(name: "SatchelFiles", dependencies: ["CGnuTLS", "CZip", "SatchelFormats"]),
        .target(
            name: "SatchelLibrary", dependencies: ["CSodium", "PublicKeys", "SQLite", "SatchelFiles", "SatchelKit"]),
        .target(
            name: "SatchelServer", dependencies: ["CQRencode", "EmbeddedFiles", "HTML", "HTTPServer", "SatchelLibrary"]),
        .executableTarget(name: "SatchelCommand", dependencies: ["CSystem", "SatchelCurl", "SatchelServer"]),

        .executableTarget(name: "ParsingBenchmark", dependencies: ["SatchelFormats"], path: "Benchmarks/Parsing"),
        .target(name: "TestSupport", dependencies: ["SatchelKit"], path: "Tests/TestSupport"),
        .testTarget(name: "HTMLTests", dependencies: ["HTML"]),
        .testTarget(name: "HTTPServerTests", dependencies: ["HTTPServer", "SatchelCurl", "TestSupport"]),
        .testTarget(name: "SQLiteTests", dependencies: ["SQLite", "TestSupport"]),
        .testTarget(name: "SatchelBaseTests", dependencies: ["SatchelBase", "TestSupport"]),
        .testTarget(name: "SatchelModelTests", dependencies: ["SatchelModel", "TestSupport"]),
        .testTarget(name: "SatchelKitTests", dependencies: ["SatchelKit", "TestSupport"]),
        .testTarget(name: "SatchelCurlTests", dependencies: ["SatchelCurl", "TestSupport"]),
        .testTarget(name: "TransportTests", dependencies: ["SatchelCurl", "SatchelURLSession", "TestSupport"]),
        .testTarget(name: "SatchelFormatsTests", dependencies: ["SatchelFormats", "TestSupport"], exclude: ["Quirks"]),
        .testTarget(name: "SatchelFilesTests", dependencies: ["SatchelFiles", "TestSupport"]),
        .testTarget(name: "SatchelLibraryTests", dependencies: ["SatchelLibrary", "TestSupport"]),
        .testTarget(
            name: "SatchelServerTests", dependencies: ["SatchelServer", "TestSupport"], exclude: ["Snapshots"]),
    ]
)

// It links only with libFuzzer; see scripts/fuzz.
if Context.environment["SATCHEL_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(
            name: "Fuzz", dependencies: ["CXML", "HTTPServer", "SatchelLibrary", "TestSupport"], path: "Tests/Fuzz",
            exclude: ["Seeds"]))
}

for target in package.targets where target.type != .system && target.type != .plugin {
    target.swiftSettings = [.treatAllWarnings(as: .error)]
}

// SwiftPM rebuilds a target only when a direct dependency has changed. If a type grew further down, the target would
// keep the old layout and crash, so each is made to depend directly on all the Swift targets that it reaches.
var reachedTargets: [String: [String]] = [:]
for target in package.targets where target.type != .system && target.type != .plugin {
    let direct = target.dependencies.compactMap { dependency -> String? in
        if case .byNameItem(let name, _) = dependency { name } else { nil }
    }
    let indirect = Set(direct.flatMap { reachedTargets[$0] ?? [] }).subtracting(direct).sorted()
    target.dependencies += indirect.map { .target(name: $0) }
    reachedTargets[target.name] = direct.filter { reachedTargets[$0] != nil } + indirect
}
