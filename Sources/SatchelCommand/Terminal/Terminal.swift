import Foundation
import SatchelBase

/// Standard output for results and standard error for messages. All text is made inert on its way out.
struct Terminal: Sendable {
    enum OutputError: Error, CustomStringConvertible {
        /// The other end of the pipe has read all that it wants, as `head` does.
        case readerLeft
        case failed(Int32)

        var description: String {
            guard case .failed(let code) = self else { return "the reader of the output has gone" }
            return "could not write the output: \(String(cString: strerror(code)))"
        }
    }

    enum Style: String {
        case plain = "0"
        case bold = "1"
        case dim = "2"
        case error = "1;31"
        case accent = "36"
    }

    /// One of the two streams.
    struct Stream: Sendable {
        let descriptor: Int32
        let isInteractive: Bool
        let usesColor: Bool

        init(_ descriptor: Int32, environment: [String: String]) {
            self.descriptor = descriptor
            isInteractive = isatty(descriptor) == 1 && environment["TERM"] != "dumb"
            usesColor = isInteractive && environment["NO_COLOR"]?.nonEmpty == nil
        }

        var width: Int {
            var size = winsize()
            return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : 80
        }

        func styled(_ text: String, _ style: Style) -> String {
            usesColor && style != .plain ? "\u{1B}[\(style.rawValue)m\(text)\u{1B}[0m" : text
        }

        func write(_ bytes: some Sequence<UInt8>) throws(OutputError) {
            var rest = Array(bytes)[...]
            while !rest.isEmpty {
                let count = rest.withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
                if count < 0, errno != EINTR { throw errno == EPIPE ? .readerLeft : .failed(errno) }
                rest = rest.dropFirst(max(count, 0))
            }
        }

        /// For messages, which have nowhere to go if they cannot be written.
        func tell(_ text: String) {
            try? write(text.utf8)
        }
    }

    let output: Stream
    let messages: Stream

    init(environment: [String: String]) {
        output = Stream(STDOUT_FILENO, environment: environment)
        messages = Stream(STDERR_FILENO, environment: environment)
    }

    func print(_ text: String, style: Style = .plain) throws {
        try output.write((output.styled(text.inert(keepingLineBreaks: true), style) + "\n").utf8)
    }

    func print(_ table: Table) throws {
        let lines =
            output.isInteractive ? table.aligned(toWidth: output.width, styled: output.styled) : table.tabSeparated
        try output.write(lines.map { $0 + "\n" }.joined().utf8)
    }

    func print(json value: some Encodable) throws {
        let encoder = JSONEncoder.satchel()
        if output.isInteractive { encoder.outputFormatting.insert(.prettyPrinted) }
        try write(json: encoder.encode(value) + [0x0A])
    }

    /// JSON escapes the first 32 control characters only; terminals obey DEL and the C1 range too.
    func write(json: Data) throws {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(json.count)
        for byte in [UInt8](json) {
            guard byte == 0x7F || (0x80..<0xA0).contains(byte) && bytes.last == 0xC2 else {
                bytes.append(byte)
                continue
            }
            if byte != 0x7F { bytes.removeLast() }
            bytes += "\\u00\(String(byte, radix: 16))".utf8
        }
        try output.write(bytes)
    }

    func note(_ text: String) {
        messages.tell(text.inert() + "\n")
    }

    func report(error text: String) {
        messages.tell("\(messages.styled("satchel:", .error)) \(text.inert())\n")
    }

    var canPrompt: Bool { isatty(STDIN_FILENO) == 1 }

    /// Nil if nobody is at the keyboard, or they answer nothing.
    func ask(_ question: String) -> String? {
        guard canPrompt else { return nil }
        messages.tell(question.inert())
        return readLine()?.trimmed.nonEmpty
    }

    /// A line from standard input; typed unseen after `prompt` when that is a terminal.
    func readSecret(prompt: String) -> String? {
        guard canPrompt else { return readLine() }
        var original = termios()
        tcgetattr(STDIN_FILENO, &original)
        // Ctrl-C ends the line rather than the process, so that echo is always switched back on.
        var silent = original
        silent.c_lflag &= ~tcflag_t(ECHO | ISIG)
        withUnsafeMutableBytes(of: &silent.c_cc) { $0[Int(VEOL)] = 0x03 }
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &silent)
        messages.tell(prompt)
        var line = [UInt8](repeating: 0, count: 4096)
        line.removeLast(line.count - max(read(STDIN_FILENO, &line, 4096), 0))
        tcsetattr(STDIN_FILENO, TCSANOW, &original)
        messages.tell("\n")
        return line.last == 0x0A ? String(decoding: line.dropLast(), as: UTF8.self) : nil
    }
}
