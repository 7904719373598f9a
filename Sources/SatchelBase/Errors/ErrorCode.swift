/// What went wrong, for programs. The API and the database hold these names, so a code is never renamed or removed.
/// `docs/api.md` gives the meaning of each.
package enum ErrorCode: String, CaseIterable, Codable, Sendable {
    // The request
    case malformedRequest, cancelled, wrongMethod, bodyTooLarge, tooManyRequests

    // Access
    case notSignedIn, wrongPassword, crossSiteRequest, insufficientScope, forbidden

    // What was asked for
    case notFound, noSuchItem, noSuchUser, fileMissing
    case invalidValue, invalidCursor, invalidAddress, alreadyExists, limitExceeded, wrongKind, notDownloadable

    // What a file or an address holds
    case unknownFormat, damagedFile, encryptedFile, unreadableFile, newerFormat, noFeed, notMedia

    // Another server
    case privateAddress, unknownHost, connectionFailed, untrustedCertificate, timedOut, cutOff
    case tooManyRedirects, responseTooLarge, httpStatus, notAnImage, askedToWait

    // A service
    case missingKey, badKey, quotaSpent, throttled, serviceUnavailable, unreadableResponse, refused

    // This server
    case storageFull, internalError, setAside, missingProgram

    /// The error had no code: the system reported it, or release 0.1.0 stored it.
    case unknown
}
