import HTML
import SatchelBase
import SatchelLibrary

enum SignOnCards {
    /// For the owner.
    static func setUp(_ forms: LibrarySettingsCards, _ context: UserContext) -> HTML {
        let redirect: HTML = "<code>\(SignOnRoutes.redirectURL(for: context.base))</code>"
        let advice = tHTML(
            "Register Satchel at your OpenID Connect provider with the redirect address {address}, and the like for each other address at which people open it.",
            ["address": redirect])
        return SettingsPage.card(
            t("Single sign-on"), id: "sign-on",
            """
            <p class="quiet">\(advice)</p>
            \(forms.form(.oidcIssuer, t("Issuer"), "type='url' placeholder='https://id.example'"))
            \(forms.form(.oidcClientID, t("Client ID"), "autocapitalize='none' autocomplete='off'"))
            \(forms.secretForm(.oidcClientSecret, t("Client secret"), removal: t("Remove the client secret"), question: t("Remove the client secret?")))
            \(forms.toggle(.oidcAddsUsers, t("Add a user for anyone whom the provider signs in")))
            <p class="quiet">\(t("Each person who is a user already links their account in Settings. Passwords go on working."))</p>
            """)
    }

    /// For a user's own account. Nil without a provider.
    static func link(_ context: UserContext) async throws -> HTML? {
        guard let provider = try await context.library.signOn.provider() else { return nil }
        guard try await context.library.signOn.isLinked(context.user, at: provider) else {
            // With a target, script leaves the link to the browser, which has to leave this site.
            return """
                <div class="toolbar"><a class="button" href="\(SignOnRoutes.linkingLink(for: context.base))" target="_self">\
                \(t("Link your account at {provider}", ["provider": provider.host]))</a></div>
                """
        }
        let unlink = Button(t("Unlink"), posts: .api("me", "sign-on", method: "DELETE"), notice: t("Unlinked"))
        return
            "<div class='inline'><p>\(t("Linked to your account at {provider}", ["provider": provider.host]))</p>\(unlink.html())</div>"
    }
}
