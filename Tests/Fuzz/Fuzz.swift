import Foundation

/// The fuzz targets, each for one family of Satchel's own parsers. A target's name is that of its folder in `Seeds`.
private let targets: [String: @Sendable ([UInt8]) throws -> Void] = [
    "audiobooks": readAudiobook,
    "catalogs": readTranslations,
    "chapter": rewriteChapter,
    "comics": readComic,
    "cuts": cutSilences,
    "dates": readDates,
    "epub": readEPUB,
    "exports": readExport,
    "fb2": readFictionBook,
    "feeds": readDocument,
    "forms": uploadForm,
    "mobi": readMOBI,
    "places": readDocument,
    "range": readRange,
    "requests": readRequest,
    "sanitizer": sanitize,
    "speech": readSpeech,
    "subscriptions": readDocument,
    "tokens": verifyToken,
    "towns": readTowns,
    "transcripts": readTranscript,
]

private let target = targets[ProcessInfo.processInfo.environment["FUZZ_TARGET"] ?? ""]

/// What libFuzzer calls with each input. A parser may refuse an input by throwing, but it may not trap or hang.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
    guard let target else { fatalError("FUZZ_TARGET names no target") }
    try? target(Array(UnsafeBufferPointer(start: start, count: count)))
    return 0
}

func text(_ bytes: [UInt8]) -> String { String(decoding: bytes, as: UTF8.self) }

/// An input that stands for several files or values has a form feed between them. Those that are missing are empty.
func parts(of bytes: [UInt8], count: Int) -> [[UInt8]] {
    let found = bytes.split(separator: 0x0C, maxSplits: count - 1, omittingEmptySubsequences: false)
    return found.map(Array.init) + Array(repeating: [], count: count - found.count)
}

/// What is parsed is later stored or sent as JSON, which has no NaN and no infinity.
func checkEncodes(_ value: some Encodable) {
    precondition((try? JSONEncoder().encode(value)) != nil, "it cannot be written as JSON")
}
