import SatchelBase

extension AppProtocol {
    static let opds = AppProtocol(
        scope: .books,
        purpose: Message("Books"),
        refusal: Message("this token is only for books"),
        pathPrefixes: [["opds"], KOReaderRoutes.prefix],
        routes: OPDSRoutes.all + KOReaderRoutes.all,
        apps: Message("KOReader and other OPDS readers"),
        summary: Message("Browse, search and fetch your books. KOReader can sync your place in them too."),
        exampleDevice: Message("My e-reader"),
        fields: { connection in
            let catalog = (t("Catalog"), connection.origin + OPDSFeed.root.text)
            let sync = (t("Progress sync server"), connection.origin + Link(segments: KOReaderRoutes.prefix).text)
            return [catalog] + connection.account + [sync]
        },
        steps: [
            (
                Message(verbatim: "KOReader"),
                Message("In the file browser's search menu, open OPDS catalog and add one with the first three values.")
            ),
            (
                Message("KOReader's progress sync"),
                Message(
                    "In an open book's tools menu, choose Progress sync. Set the custom sync server, "
                        + "and log in with the same user name and password.")
            ),
        ])
}
