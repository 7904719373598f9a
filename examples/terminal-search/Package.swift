// swift-tools-version: 6.2
import PackageDescription

let package = Package(
    name: "TerminalSearch",
    platforms: [.macOS(.v15)],
    dependencies: [.package(name: "Satchel", path: "../..")],
    targets: [
        .executableTarget(
            name: "terminal-search",
            dependencies: [
                .product(name: "SatchelKit", package: "Satchel"), .product(name: "SatchelCurl", package: "Satchel"),
            ],
            path: "Sources")
    ]
)
