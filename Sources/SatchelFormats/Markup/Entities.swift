import CXML
import Foundation
import SatchelBase

/// Character references, such as `&eacute;` and `&#8217;`.
package enum Entities {
    /// libxml2 knows the names of HTML 4. These are the later ones that publishing tools emit.
    private static let newerNames: [String: Unicode.Scalar] = [
        "AMP": "&", "LT": "<", "GT": ">", "QUOT": "\"", "Tab": "\t", "NewLine": "\n", "excl": "!", "num": "#",
        "dollar": "$", "percnt": "%", "lpar": "(", "rpar": ")", "ast": "*", "plus": "+", "comma": ",", "period": ".",
        "sol": "/", "colon": ":", "semi": ";", "equals": "=", "quest": "?", "commat": "@", "lsqb": "[", "rsqb": "]",
        "lbrack": "[", "rbrack": "]", "bsol": "\\", "lowbar": "_", "grave": "`", "lbrace": "{", "rbrace": "}",
        "lcub": "{", "rcub": "}", "vert": "|", "verbar": "|", "hyphen": "‐", "dash": "‐", "rsquor": "’",
        "rdquor": "”", "mldr": "…", "half": "½", "star": "☆", "starf": "★", "check": "✓", "numero": "№",
    ]

    private static let accents = [
        "acute": "\u{301}", "circ": "\u{302}", "tilde": "\u{303}", "macr": "\u{304}", "breve": "\u{306}",
        "dot": "\u{307}",
        "ring": "\u{30A}", "dblac": "\u{30B}", "caron": "\u{30C}", "cedil": "\u{327}", "ogon": "\u{328}",
    ]

    /// Replaces each reference once. An `&` that starts none stays.
    package static func decode(_ text: String) -> String {
        text.utf8.contains { $0 == "&" } ? decode(Array(text.utf8)[...]) : text
    }

    static func decode(_ bytes: ArraySlice<UInt8>) -> String {
        var output: [UInt8] = []
        decode(bytes, into: &output)
        return String(decoding: output, as: UTF8.self)
    }

    static func decode(_ bytes: ArraySlice<UInt8>, into output: inout [UInt8]) {
        var rest = bytes
        while let ampersand = rest.firstIndex(ofByte: "&") {
            output += rest[..<ampersand]
            let (scalar, length) = reference(at: rest[ampersand...]) ?? ("&", 1)
            output += scalar.utf8
            rest = rest[(ampersand + length)...]
        }
        output += rest
    }

    /// The text as XML or HTML character data, safe in a double-quoted attribute too.
    package static func escape(_ text: String) -> String {
        var output: [UInt8] = []
        escape(text.utf8, into: &output)
        return String(decoding: output, as: UTF8.self)
    }

    /// Also drops the characters that XML forbids.
    static func escape(_ bytes: some Sequence<UInt8>, into output: inout [UInt8]) {
        for byte in bytes {
            switch byte {
            case "&": output += "&amp;".utf8
            case "<": output += "&lt;".utf8
            case ">": output += "&gt;".utf8
            case "\"": output += "&quot;".utf8
            // The last byte of U+FFFE or U+FFFF.
            case 0xBE...0xBF where output.suffix(2) == [0xEF, 0xBF]: output.removeLast(2)
            default: if byte >= 0x20 || byte.isASCIISpace { output.append(byte) }
            }
        }
    }

    private static func reference(at bytes: ArraySlice<UInt8>) -> (Unicode.Scalar, length: Int)? {
        guard let (code, length) = code(at: bytes) else { return nil }
        // JavaScript tools write an emoji as the two halves of its UTF-16 form.
        if (0xD800..<0xDC00).contains(code), let (low, lowLength) = Self.code(at: bytes.dropFirst(length)),
            (0xDC00..<0xE000).contains(low),
            let scalar = Unicode.Scalar(0x10000 + (code - 0xD800) << 10 + (low - 0xDC00))
        {
            return (scalar, length + lowLength)
        }
        return (UInt8(exactly: code).map(TextDecoding.windows1252) ?? Unicode.Scalar(code) ?? "\u{FFFD}", length)
    }

    /// Names such as `ccaron` are a letter and an accent.
    private static func accentedLetter(_ name: String) -> UInt32? {
        guard let accent = accents[String(name.dropFirst())] else { return nil }
        let scalars = (name.prefix(1) + accent).precomposedStringWithCanonicalMapping.unicodeScalars
        return scalars.count == 1 ? scalars.first?.value : nil
    }

    private static func code(at bytes: ArraySlice<UInt8>) -> (UInt32, length: Int)? {
        let body = bytes.dropFirst().prefix(12).prefix { $0.isASCIIAlphanumeric || $0 == "#" }
        guard bytes.first == UInt8(ascii: "&"), body.endIndex < bytes.endIndex, bytes[body.endIndex] == ";" else {
            return nil
        }
        let name = String(decoding: body, as: UTF8.self)
        let code: UInt32? =
            if name.hasPrefix("#x") || name.hasPrefix("#X") {
                UInt32(name.dropFirst(2), radix: 16)
            } else if name.hasPrefix("#") {
                UInt32(name.dropFirst())
            } else {
                name == "amp"
                    ? 0x26 : newerNames[name]?.value ?? htmlEntityLookup(name)?.pointee.value ?? accentedLetter(name)
            }
        return code.map { ($0, body.count + 2) }
    }
}
