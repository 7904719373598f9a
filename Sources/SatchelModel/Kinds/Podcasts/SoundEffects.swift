/// What is done to a recording in a second file, which is called a rendition.
package struct SoundEffects: Hashable, Sendable {
    package static let all = [(true, false), (false, true), (true, true)].map(SoundEffects.init)

    package let trimsSilence: Bool
    package let boostsVoice: Bool

    package init(trimsSilence: Bool, boostsVoice: Bool) {
        self.trimsSilence = trimsSilence
        self.boostsVoice = boostsVoice
    }

    package var isEmpty: Bool { !trimsSilence && !boostsVoice }

    /// It is stored as a file's variant, so it never changes. It is empty for the original.
    package var name: String {
        switch (trimsSilence, boostsVoice) {
        case (false, false): ""
        case (true, false): "trimmed"
        case (false, true): "boosted"
        case (true, true): "trimmed-boosted"
        }
    }
}

/// A span of the original that a rendition leaves out.
package struct Cut: Hashable, Codable, Sendable {
    package let startSeconds: Double
    package let endSeconds: Double

    package init(startSeconds: Double, endSeconds: Double) {
        self.startSeconds = startSeconds
        self.endSeconds = endSeconds
    }
}
