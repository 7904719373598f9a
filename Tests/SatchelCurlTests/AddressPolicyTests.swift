import SatchelBase
import SatchelCurl
import Testing

/// Pure functions: nothing here opens a socket.
struct AddressPolicyTests {
    @Test(arguments: [
        "127.0.0.1", "127.1", "0x7f.1", "2130706433", "017700000001", "0.0.0.0", "10.1.2.3", "172.31.0.1",
        "192.168.1.1", "100.64.0.1",
        "169.254.1.1", "224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1%eth0", "fd00::1", "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:c0a8:101::", "localhost", "app.localhost.", "１２７。０。０。１", "%31%32%37.0.0.1",
    ])
    func refuses(host: String) {
        #expect(AddressPolicy().refusedAddress(spelledBy: host) != nil)
    }

    @Test(arguments: ["203.0.113.7", "172.32.0.1", "2001:db8::1", "64:ff9b::cb00:7107", "feeds.example", "10.example"])
    func allows(host: String) {
        #expect(AddressPolicy().refusedAddress(spelledBy: host) == nil)
    }

    @Test(arguments: [
        ("NAS.local", "nas.local", true), ("nas.local", "other.local", false),
        ("http://nas.local:81/x", "nas.local", true),
        ("a, 192.168.1.0/24", "any", true), ("192.168.2.0/24", "any", false), ("192.168.1.7", "any", true),
        ("192.168.1.0/99", "any", false), ("", "any", false),
    ])
    func theOwnerMayAllowHostsAndRanges(list: String, host: String, isAllowed: Bool) throws {
        #expect(AddressPolicy(allowing: list).allows(try #require(IPAddress("192.168.1.7")), of: host) == isAllowed)
    }

    @Test(arguments: [
        ("http://a.example/", "all"), ("https://a.example/", "secure"), ("https://cdn.direct.example/", nil),
        ("https://notdirect.example/", "secure"), ("https://10.2.3.4/", nil),
    ])
    func proxyVariablesAreReadAsCurlReadsThem(url: String, proxy: String?) {
        let environment = [
            "HTTP_PROXY": "never", "HTTPS_PROXY": "secure", "all_proxy": "all",
            "no_proxy": ".direct.example, 10.0.0.0/8",
        ]
        #expect(ProxySettings(environment: environment).proxy(for: WebAddress(url)) == proxy)
    }
}
