// The one rule for what leaves Satchel: no address in it has a `user:password@`.

extension String {
    /// An address, or any text with addresses in it, exactly as written but for their user names and passwords.
    package var withoutPasswords: String {
        guard utf8.contains(where: { $0 == "@" }) else { return self }
        var kept: [UInt8] = []
        // Where in `kept` the host of the current address begins.
        var hostStart: Int?
        for byte in utf8 {
            kept.append(byte)
            if byte == "@", let hostStart {
                kept.removeSubrange(hostStart...)
            } else if byte == "/", kept.suffix(3).elementsEqual("://".utf8) {
                hostStart = kept.count
            } else if byte.isASCIISpace || #"/?#"<>"#.utf8.contains(byte) {
                hostStart = nil
            }
        }
        return String(decoding: kept, as: UTF8.self)
    }

    /// The same for text that is one address, whose password may then hold spaces and quotes too.
    package var addressWithoutPassword: String {
        guard utf8.contains(where: { $0 == "@" }) else { return self }
        let address = WebAddress(self)
        return (address.userInfo == nil ? self : address.withoutUserInfo.text).withoutPasswords
    }
}
