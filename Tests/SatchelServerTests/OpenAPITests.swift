import EmbeddedFiles
import Foundation
import SatchelBase
import TestSupport
import Testing

@testable import SatchelServer

/// Holds `docs/openapi.json` against the routes and against what they answer.
struct OpenAPITests {
    typealias Object = [String: Any]

    static let routes = WebApp.routes.filter { $0.path.hasPrefix("/api/v1/") }

    let document: Object

    init() throws {
        let bytes = try #require(EmbeddedFiles.all(under: "docs").first).bytes
        document = try #require(JSONSerialization.jsonObject(with: Data(bytes)) as? Object)
    }

    func object(at path: String..., in root: Object?) -> Object? {
        path.reduce(root) { $0?[$1] as? Object }
    }

    /// Where a value departs from its schema. A field that is not described counts.
    func faults(of value: Any, against schema: Object?, at place: String = "") -> [String] {
        guard let schema else { return ["\(place) is not described"] }
        if let name = (schema["$ref"] as? String)?.split(separator: "/").last {
            let target = object(at: "components", "schemas", String(name), in: document)
            return faults(of: value, against: target, at: place)
        }
        switch ((schema["type"] as? [String])?.first ?? schema["type"] as? String, value) {
        case ("object", let fields as Object):
            let missing = (schema["required"] as? [String] ?? []).filter { fields[$0] == nil }
            guard let described = object(at: "properties", in: schema) else { return [] }
            return missing.map { "\(place).\($0) is missing" }
                + fields.flatMap { faults(of: $1, against: described[$0] as? Object, at: "\(place).\($0)") }
        case ("array", let elements as [Any]):
            if let tuple = schema["prefixItems"] as? [Object] {
                return zip(elements, tuple).flatMap { faults(of: $0, against: $1, at: place + "[]") }
            }
            return elements.flatMap { faults(of: $0, against: object(at: "items", in: schema), at: place + "[]") }
        case ("string", let text as String) where (schema["enum"] as? [String])?.contains(text) ?? true: return []
        case ("integer", is Int), ("number", is Double), ("boolean", is Bool): return []
        default: return ["\(place) is \(value)"]
        }
    }

    func faults(of json: String, against holder: Object?, type: String) throws -> [String] {
        faults(
            of: try JSONSerialization.jsonObject(with: Data(json.utf8)),
            against: object(at: "content", type, "schema", in: holder))
    }

    @Test func describesEveryRouteAndNoOther() throws {
        let described = try #require(document["paths"] as? [String: Object]).flatMap { path, operations in
            operations.keys.filter { $0 != "parameters" }.map { "\($0.uppercased()) \(path)" }
        }
        #expect(described.sorted() == Self.routes.map(\.line).sorted())
    }

    @Test func listsEveryErrorCodeAndNoOther() {
        let listed = object(at: "components", "schemas", "ErrorCode", in: document)?["enum"] as? [String]
        #expect(listed?.sorted() == ErrorCode.allCases.map(\.rawValue).sorted())
    }

    @Test func everyRouteAnswersAsDescribed() async throws {
        let site = try Site()
        let stock = try await site.stock()
        try await site.setUpSpeech(pairing: stock.book)
        _ = try await site.token()
        try await site.setUpShares(of: stock, with: site.library.users.add("guest", password: password))
        let (owner, downloads) = (try await site.token(), site.library.downloads(of: .owner))
        _ = try await site.library.users.claimOwner(password: password)
        for route in Self.routes.sorted(by: { $0.method != "DELETE" && $1.method == "DELETE" }) {
            let example = Example(of: route, stock)
            let operation = object(at: "paths", route.path, route.method.lowercased(), in: document)
            if let request = object(at: "requestBody", in: operation), example.upload == nil {
                #expect(try faults(of: example.body, against: request, type: "application/json") == [], "\(route.line)")
            }
            if route.path.hasSuffix("pause") {
                try await downloads.discard(stock.episode)
                _ = try await downloads.enqueue(stock.episode)
            }
            let response = await site.send(example, owner)
            let text = try await response.text
            let described = object(at: "responses", String(response.status), in: operation)
            #expect(described != nil, "\(route.line): \(response.status) \(text)")
            if response.headers["Content-Type"] == "application/json" {
                #expect(try faults(of: text, against: described, type: "application/json") == [], "\(route.line)")
            }
        }
    }

    @Test(arguments: [
        ("GET /api/v1/items?kind=film", "", 422, "kind is one of"), ("GET /api/v1/items?limit=0", "", 422, "limit"),
        ("GET /api/v1/items?cursor=x", "", 422, "cursor"), ("GET /api/v1/items/none", "", 404, "none"),
        ("POST /api/v1/changes", "[{", 400, "body"), ("POST /api/v1/items", "{}", 422, "url is missing"),
        ("POST /api/v1/items", "url=file:///etc/passwd", 422, "local file"),
        ("POST /api/v1/items", "url=https://feeds.example/none", 424, "404"),
        ("PATCH /api/v1/settings", "country=Germany", 422, "two letters"), ("PUT /api/v1/tags", "", 405, "GET"),
    ])
    func aFailureIsAProblemThatNamesItsCause(line: String, body: String, status: Int, cause: String) async throws {
        let site = try Site()
        let response = await site.send(line, try await site.token(), body: body)
        let (text, described) = (
            try await response.text, object(at: "components", "responses", "Problem", in: document)
        )
        #expect(response.status == status && text.contains(cause), "\(text)")
        #expect(try faults(of: text, against: described, type: response.headers["Content-Type"] ?? "") == [])
    }
}
