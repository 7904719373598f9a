import SatchelBase

extension AppProtocol {
    static let gpodder = AppProtocol(
        scope: .sync,
        purpose: Message("Podcast sync"),
        refusal: Message("this token is only for podcast sync"),
        pathPrefixes: [["api", "2"], ["subscriptions"]],
        routes: GpodderRoutes.all,
        apps: Message("AntennaPod, Kasts or gPodder"),
        summary: Message("Subscriptions and positions go both ways."),
        exampleDevice: Message("My phone"),
        fields: { [(t("Server"), $0.origin)] + $0.account },
        steps: [
            (
                Message(verbatim: "AntennaPod"),
                Message(
                    "Settings, Synchronization, gpodder.net. Enter the whole server address, with its http or https.")
            ),
            (Message(verbatim: "Kasts"), Message("Settings, Synchronization, gpodder.net, with a custom server.")),
            (
                Message(verbatim: "gPodder"),
                Message("Preferences, gpodder.net. Enter the whole server address, with its http or https.")
            ),
        ])
}
