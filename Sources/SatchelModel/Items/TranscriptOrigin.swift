/// Who has written down what is said in a recording.
package enum TranscriptOrigin: String, Codable, Sendable {
    case publisher
    /// Subtitles beside an audiobook.
    case file
    case machine
}
