import SatchelBase

/// Some minutes of a recording, in the form that speech engines take: 16 bits, one channel, 16 kHz.
package struct SoundClip: Sendable {
    private static let sampleRate = 16_000
    private static let bytesPerSecond = sampleRate * 2
    /// About 50 dB below the loudest that a sample can be.
    private static let silenceLevel = 100
    private static let pauseLength = 0.3

    private var bytes: [UInt8]

    /// It is shorter than `length` if the file ends first.
    package init(of path: String, from start: Double, length: Double) async throws {
        guard let ffmpeg = FFmpeg.converter else { throw SoundError.notInstalled }
        let general = ["-nostdin", "-loglevel", "error", "-threads", "1", "-ss", Readable.decimal(start)]
        let output = [
            "-t", Readable.decimal(length), "-map", "0:a:0", "-ac", "1", "-ar", String(Self.sampleRate), "-f", "s16le",
            "-",
        ]
        let outcome = try await ffmpeg.runInBackground(
            general + FFmpeg.input(path) + output, timeLimit: .seconds(length + 300))
        guard outcome.succeeded else { throw SoundError.unreadable }
        bytes = outcome.output
    }

    package var seconds: Double { Double(bytes.count) / Double(Self.bytesPerSecond) }

    package var wave: [UInt8] {
        func number(_ value: Int, _ width: Int = 4) -> [UInt8] {
            (0..<width).map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) }
        }
        let format = [
            number(16), number(1, 2), number(1, 2), number(Self.sampleRate), number(Self.bytesPerSecond), number(2, 2),
            number(16, 2),
        ]
        let header =
            [Array("RIFF".utf8), number(bytes.count + 36), Array("WAVEfmt ".utf8)] + format + [
                Array("data".utf8), number(bytes.count),
            ]
        return Array(header.joined()) + bytes
    }

    package func isSilent(from start: Double = 0, to end: Double = .infinity) -> Bool {
        peak(from: start, to: end, stoppingAbove: Self.silenceLevel) <= Self.silenceLevel
    }

    /// Ends it at the quietest moment of its last seconds, so that no word is cut in two.
    package mutating func endAtPause(within window: Double) {
        let starts = stride(from: max(seconds - window, 0), to: seconds - Self.pauseLength, by: Self.pauseLength / 3)
        let peaks = starts.map { (start: $0, peak: peak(from: $0, to: $0 + Self.pauseLength)) }
        guard let pause = peaks.reversed().min(by: { $0.peak < $1.peak }) else { return }
        bytes.removeLast(bytes.count - sampleIndex(at: pause.start + Self.pauseLength / 2) * 2)
    }

    private func peak(from start: Double, to end: Double, stoppingAbove limit: Int = .max) -> Int {
        bytes.withUnsafeBytes { raw in
            var peak = 0
            var index = sampleIndex(at: start)
            let last = sampleIndex(at: end)
            while index < last, peak <= limit {
                peak = max(
                    peak, abs(Int(Int16(littleEndian: raw.loadUnaligned(fromByteOffset: index * 2, as: Int16.self)))))
                index += 1
            }
            return peak
        }
    }

    private func sampleIndex(at time: Double) -> Int {
        min(Int(min(max(time, 0), seconds) * Double(Self.sampleRate)), bytes.count / 2)
    }
}
