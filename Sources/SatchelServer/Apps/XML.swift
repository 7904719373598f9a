import HTML
import HTTPServer
import SatchelBase

extension Response {
    /// `HTML` escapes text as XML needs it, but keeps the characters that XML forbids outright.
    static func xml(_ document: HTML, type: String) -> Response {
        let allowed = String(decoding: document.bytes, as: UTF8.self).unicodeScalars.filter {
            $0.value >= 0x20 ? $0.value & ~1 != 0xFFFE : $0 == "\n" || $0 == "\t"
        }
        return Response(type: type, bytes: (#"<?xml version="1.0" encoding="UTF-8"?>"# + "\n" + String(allowed)).utf8)
    }
}
