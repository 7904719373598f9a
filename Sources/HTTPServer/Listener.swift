import Foundation

/// A socket that is listening. Opening it first lets a program report a taken port before it starts anything else.
package struct Listener: Sendable {
    package struct Failure: Error, CustomStringConvertible {
        package let description: String
    }

    /// As it was given.
    package let host: String
    /// The port that the system chose, if 0 was asked for.
    package let port: Int
    let descriptor: Int32

    package init(host: String, port: UInt16) throws(Failure) {
        let failure = { (reason: UnsafePointer<CChar>) in
            Failure(description: "cannot listen on \(host):\(port): \(String(cString: reason))")
        }
        var hints = addrinfo()
        hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        var found: UnsafeMutablePointer<addrinfo>?
        let status = getaddrinfo(host, String(port), &hints, &found)
        guard status == 0, let address = found?.pointee else { throw failure(gai_strerror(status)) }
        defer { freeaddrinfo(found) }

        let descriptor = socket(address.ai_family, address.ai_socktype | Int32(SOCK_CLOEXEC.rawValue), 0)
        var (isOn, length) = (Int32(1), address.ai_addrlen)
        guard descriptor >= 0, setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &isOn, 4) == 0,
            bind(descriptor, address.ai_addr, length) == 0, listen(descriptor, SOMAXCONN) == 0,
            getsockname(descriptor, address.ai_addr, &length) == 0
        else {
            let error = failure(strerror(errno))
            close(descriptor)
            throw error
        }
        // Connections inherit this. Megabytes of a file would otherwise queue for each, which is slower as well.
        var unsentLimit: Int32 = 128 << 10
        setsockopt(descriptor, Int32(IPPROTO_TCP), TCP_NOTSENT_LOWAT, &unsentLimit, 4)
        self.host = host
        self.descriptor = descriptor
        // The port is at the same offset in IPv4 and IPv6 addresses.
        self.port = Int(UInt16(bigEndian: UnsafeRawPointer(address.ai_addr).load(as: sockaddr_in.self).sin_port))
    }
}
