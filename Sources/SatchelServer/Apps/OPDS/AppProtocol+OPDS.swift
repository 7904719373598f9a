import SatchelBase

extension AppProtocol {
    static let opds = AppProtocol(
        scope: .books,
        purpose: Message("Books"),
        refusal: Message("this token is only for books"),
        pathPrefixes: [["opds"]],
        routes: OPDSRoutes.all,
        apps: Message("KOReader and other OPDS readers"),
        summary: Message("Browse, search and fetch your books."),
        exampleDevice: Message("My e-reader"),
        fields: { [(t("Catalog"), $0.origin + OPDSFeed.root.text)] + $0.account },
        steps: [
            (
                Message(verbatim: "KOReader"),
                Message("In the file browser's search menu, open OPDS catalog and add one with these three values.")
            )
        ])
}
