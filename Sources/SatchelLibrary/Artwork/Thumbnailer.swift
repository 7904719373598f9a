import Foundation
import SatchelBase
import SatchelFiles

/// Shrinks images with `vipsthumbnail`, in a process of its own so that a bad image cannot harm the server.
struct Thumbnailer: Sendable {
    private static let installed = Program(named: "vipsthumbnail")
    private static let turns = Limiter(atOnce: 2)
    /// For an image that has no colour profile. Unless vips is told that it is sRGB, its blues turn purple. A grey one
    /// cannot be read as sRGB, and needs no profile.
    private static let assumedProfiles = [["--import-profile", "srgb"], []]

    private let program: Program
    private let scratch: String

    /// Nil if the program is not installed.
    init?(scratch: String) {
        guard let program = Self.installed else { return nil }
        self.program = program
        self.scratch = scratch
    }

    /// Returns the original if it cannot be shrunk.
    func shrink(_ image: Data, toFit size: Int, as format: FileFormat) async throws -> Data {
        try await Self.turns.run {
            try await blocking {
                try File.createFolder(scratch)
                let input = "\(scratch)/\(UUID())"
                let output = input + "." + format.rawValue
                defer { for path in [input, output] { try? File.delete(path) } }
                try image.write(to: URL(filePath: input))
                let succeeded = Self.assumedProfiles.contains { profile in
                    // The output's name is a pattern, taken relative to the input's folder.
                    let pattern = "%s.\(format.rawValue)[Q=82,strip,profile=none]"
                    return program.run(
                        [input, "--size", "\(size)x\(size)>", "--export-profile", "srgb", "-o", pattern] + profile,
                        environment: ["VIPS_BLOCK_UNTRUSTED=1", "VIPS_CONCURRENCY=1"], timeLimit: .seconds(15)
                    ).succeeded
                }
                return succeeded ? try Data(contentsOf: URL(filePath: output)) : image
            }
        }
    }
}
