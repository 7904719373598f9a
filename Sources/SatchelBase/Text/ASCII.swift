extension UInt8 {
    @inlinable package var isASCIIDigit: Bool { self &- UInt8(ascii: "0") < 10 }
    @inlinable package var isASCIILetter: Bool { (self | 0x20) &- UInt8(ascii: "a") < 26 }
    @inlinable package var isASCIIAlphanumeric: Bool { isASCIILetter || isASCIIDigit }
    @inlinable package var isASCIISpace: Bool { self == 0x20 || self == 0x0A || self == 0x0D || self == 0x09 }
    @inlinable package var asciiLowercased: UInt8 { isASCIILetter ? self | 0x20 : self }

    /// Lets a byte be compared with a literal such as `"<"`.
    @inlinable
    package static func == (byte: UInt8, scalar: Unicode.Scalar) -> Bool { UInt32(byte) == scalar.value }

    @inlinable
    package static func != (byte: UInt8, scalar: Unicode.Scalar) -> Bool { UInt32(byte) != scalar.value }

    @inlinable
    package static func ~= (scalar: Unicode.Scalar, byte: UInt8) -> Bool { byte == scalar }
}
