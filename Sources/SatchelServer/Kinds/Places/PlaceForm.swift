import HTML
import HTTPServer
import SatchelBase
import SatchelKit
import SatchelLibrary
import SatchelModel

/// Checking in, and correcting a check-in. With script, `Web/pages/checkin.js` makes the change itself, and only then
/// can it take a photo.
struct PlaceForm {
    static let routes = [
        Route("GET /places/new") { try await page(for: nil, $0) },
        Route("GET /places/{id}/edit") { try await page(for: managedPlace($0), $0) },
        Route("POST /places") { context in
            _ = try await context.places.checkIn(filling(Item(place: ""), from: context.base.input()))
            return .redirect(to: Link.places.text)
        },
        Route("POST /places/{id}/edit") { context in
            let old = try await managedPlace(context).metadata
            let edit = try PlaceEdit(to: filling(old, from: await context.base.input()), from: old)
            try await context.changes.perform([.correct(edit)], on: [context.parameter])
            return .redirect(to: Link.item(context.parameter).text)
        },
    ]

    /// Nil for a new check-in.
    let item: LibraryItem?
    let map: MapFrame?

    /// `data-keep` stops a live update from touching what is being typed.
    var screen: HTML {
        "<article data-keep data-key='checkin'><header><h1>\(title)</h1><a class='button' href='\(item?.link ?? .places)'>\(t("Cancel"))</a></header>\(form)</article>"
    }

    private var title: String { item == nil ? t("Check in") : t("Edit") }

    private var form: HTML {
        let place = item?.place
        let position = place?.position.map { "\(Readable.decimal($0.latitude)), \(Readable.decimal($0.longitude))" }
        let categories = PlaceCategory.allCases.map { category -> HTML in
            "<button type='button' class='chip' data-category='\(category.rawValue)'>\(icon: category.rawValue)\(category.title)</button>"
        }
        let ratings = Set((1...10).map(Double.init) + [place?.rating].compactMap { $0 }).sorted(by: >).map {
            value -> HTML in
            "<option value='\(value)'\(if: value == place?.rating, " selected")>\(t("{rating} out of 10", ["rating": Quantity.decimal(value)]))</option>"
        }
        let removal: HTML =
            "<label class='check'><input type='checkbox' name='removePhoto'>\(t("Remove the photo"))</label>"
        return """
            <form class="fields checkin" method="post" action="\(item.map { Link("places", $0.id, "edit") } ?? .places)"\(attribute: "data-place", item?.id)>
            \(.field(t("Name"), name: "title", value: item?.title, "maxlength='500' autocomplete='off' dir='auto' required"))
            <div class="chips" data-suggestions role="group" aria-label="\(t("Suggestions"))"></div>
            \(.field(t("Category"), name: "category", value: place?.category, "maxlength='100' autocomplete='off' placeholder='\(t("Choose one, or type your own"))'"))
            <div class="chips" role="group" aria-label="\(t("Categories"))">\(categories)</div>
            <div class="inline"><label>\(t("Rating"))<select name="rating"><option value="">\(t("None"))</option>\(ratings)</select></label>
            <label>\(t("Who sees it"))<select name="private"><option value="">\(t("Everyone here"))</option>\
            <option value="true"\(if: place?.private == true, " selected")>\(t("Private"))</option></select></label></div>
            <label>\(t("Note"))<textarea name="note" rows="2" maxlength="20000" dir="auto">\(place?.note)</textarea></label>
            <label>\(t("Photo"))<input type="file" data-photo accept="image/*" disabled></label>\(if: place?.picture != nil, removal)
            <div class="inline">\(.field(t("Position"), name: "position", value: position, "autocomplete='off' placeholder='\(t("Latitude, longitude"))'"))
            <button type="button" class="button" data-locate>\(icon: "locate")\(t("Here"))</button></div>
            <p class="facts" role="status"></p>\(map?.html(role: "picker", showing: item?.metadata))
            <div class="submit"><p class="error" role="alert"></p><button class="button primary">\(item == nil ? t("Check in") : t("Save"))</button></div>
            </form>
            """
    }

    private static func page(for item: LibraryItem?, _ context: UserContext) async throws -> Response {
        let form = PlaceForm(item: item, map: try await MapFrame(context))
        return try await Page(title: form.title, section: .places, content: form.screen).response(for: context)
    }

    private static func managedPlace(_ context: UserContext) async throws -> LibraryItem {
        guard try await context.places.manages(context.parameter) else {
            throw Problem(.forbidden, Message("only its author and the owner may edit a check-in"))
        }
        return try await context.items.item(context.parameter)
    }

    private static func filling(_ old: Item, from input: Fields) throws -> Item {
        var (item, place) = (old, old.place ?? PlaceDetails())
        (place.position, place.rating) = (try input.position("position"), try input.decimal("rating", in: 0...10))
        (place.category, place.note) = (input["category"], input["note"]?.replacing("\r\n", with: "\n"))
        place.private = input["private"] == nil ? nil : true
        if input["removePhoto"] != nil { place.picture = nil }
        (item.title, item.details) = (input["title"] ?? "", .place(place))
        return item
    }
}
