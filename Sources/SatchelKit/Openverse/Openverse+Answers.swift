import SatchelBase

// The API's own forms, read into the models.
extension Openverse {
    struct SearchAnswer: Decodable {
        let images: [Image]
        let pageCount: Int

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            images = try fields.required("results", as: Salvaged<ImageResource>.self).elements.map(\.image)
            pageCount = fields.count("page_count") ?? 0
        }
    }

    struct ImageResource: Decodable {
        let image: Image

        init(from decoder: any Decoder) throws {
            let fields = try JSONFields(from: decoder)
            image = Image(
                id: try fields.required("id"), title: fields.text("title"), fileURL: try fields.requiredURL("url"),
                thumbnailURL: fields.url("thumbnail"), width: fields.count("width"), height: fields.count("height"),
                sourceURL: fields.url("foreign_landing_url"), creator: fields.text("creator"),
                creatorURL: fields.url("creator_url"), license: try fields.required("license"),
                licenseVersion: fields.text("license_version"), licenseURL: fields.url("license_url"),
                attribution: fields.text("attribution"),
                tags: (fields.optional("tags") as [JSONFields]?)?.compactMap { $0.text("name") } ?? [])
        }
    }

    @Sendable static func explain(_ response: HTTPResponse) -> ServiceError? {
        let status = response.head.status
        if status == 429 { return .throttled(name, retryAfter: response.head.retryAfter) }
        if status == 404, !response.address.path.hasSuffix("/images/") {
            return ServiceError(service: name, .notFound, Message("the image was not found; it may have been removed"))
        }
        guard status < 500, let detail = response.decoded(as: JSONFields.self)?.text("detail") else { return nil }
        return ServiceError(
            service: name, .refused,
            Message("it answered HTTP {status}: {reason}", ["status": status, "reason": detail.prefix(300)]))
    }
}

extension Openverse.RateLimit {
    /// The limit is written as `200/day`.
    init?(_ headers: HTTPHeaders) {
        let number = { (name: String) in headers[name].flatMap { UInt32($0.prefix(while: \.isNumber)) } }
        guard let limit = number("X-RateLimit-Limit-anon_sustained"),
            let remaining = number("X-RateLimit-Available-anon_sustained")
        else { return nil }
        self.init(limit: Int(limit), remaining: Int(remaining))
    }
}
