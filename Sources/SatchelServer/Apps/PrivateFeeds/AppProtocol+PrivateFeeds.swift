import SatchelBase

extension AppProtocol {
    static let privateFeeds = AppProtocol(
        scope: .feed,
        purpose: Message("One feed"),
        refusal: Message("this token is only for one feed"),
        pathPrefixes: [["feeds"]],
        hasTokenInPath: true,
        routes: PrivateFeedRoutes.all,
        apps: Message("Any podcast app"),
        summary: Message("Follow Up next, a playlist or a tag as a podcast of its own."),
        exampleDevice: Message("The car"),
        takesTag: true,
        fields: { [(t("Feed"), $0.origin + PrivateFeedRoutes.link(token: $0.token).text)] },
        steps: [
            (
                Message("Your podcast app"),
                Message("Add a podcast by its URL, and paste the feed. Whoever has it can hear these episodes.")
            ),
            (
                Message("Pocket Casts and Overcast"),
                Message("They fetch feeds from their own servers, so Satchel has to be on the internet.")
            ),
        ])
}
