import SatchelBase

/// What a column, a property or an element can say about a place.
enum PlaceField: CaseIterable {
    case name, latitude, longitude, position, category, rating, stars, date, time, note, comment, address, url
    case tags, person

    /// A heading's field. A lower rank is a surer match.
    typealias Match = (field: PlaceField, rank: Int)

    /// From this rank on a heading is only a hint, and its values have to bear it out.
    static let guessRank = 100

    private static let byHeading = Dictionary(
        allCases.flatMap { field in
            field.headings.split(whereSeparator: \.isWhitespace).enumerated().map { (String($1).folded, (field, $0)) }
        }
    ) { first, _ in first }

    private static let dateHints = [
        "date", "time", "data", "datum", "dato", "fecha", "zeit", "tijd", "tid", "heure", "hora", "start", "begin",
        "arriv",
        "visit", "checkin", "checkedin", "creat", "added", "saved", "utc", "day", "inicio", "debut", "дата", "время",
    ]
    /// Such a time is not when the place was visited.
    private static let otherTimeHints = ["end", "updat", "modif", "zone", "depart", "stop", "finish", "edit"]

    /// The field that a heading such as `Latitude (°N)` stands for.
    static func named(_ heading: String) -> Match? {
        guard heading.utf8.count <= 100 else { return nil }
        let word = letters(of: heading)
        if let exact = byHeading[word] { return exact }
        // As in `Lat °N`.
        let words = heading.split { !$0.isLetter }
        if words.count == 2, Hemisphere.isSide(words[1]), let match = byHeading[String(words[0]).folded] {
            return match
        }
        switch (word.contains("latitud"), word.contains("longitud")) {
        case (true, true): return (.position, guessRank - 1)
        case (true, false): return (.latitude, guessRank - 1)
        case (false, true): return (.longitude, guessRank - 1)
        case (false, false):
            let hintsAtDate = dateHints.contains(where: word.contains) && !otherTimeHints.contains(where: word.contains)
            return hintsAtDate ? (.date, guessRank) : nil
        }
    }

    /// Without case, accents, punctuation or a remark in brackets.
    static func letters(of heading: String) -> String {
        heading.prefix { $0 != "(" && $0 != "[" }.filter(\.isLetter).folded
    }

    /// The likeliest first.
    private var headings: String {
        switch self {
        case .name:
            """
            name title placename place venue venuename locationname businessname nombre titulo lugar titel titre nom
            nome titolo naam label bezeichnung lieu local luogo plaats nazwa tytuł miejsce namn navn nimi název név
            nume denumire название имя заголовок место назва όνομα ort plats sted paikka タイトル 标题 標題 제목 başlık judul
            """
        case .latitude:
            """
            latitude lat latitud latitudine breitengrad breite geographischebreite geografischebreite breedtegraad
            breedte szerokość szerokośćgeograficzna breddgrad breddegrad leveysaste zeměpisnášířka szélesség широта
            gpslat y
            """
        case .longitude:
            """
            longitude lon lng long longitud longitudine längengrad laengengrad länge geographischelänge
            geografischelänge lengtegraad lengte długość długośćgeograficzna längdgrad lengdegrad pituusaste
            zeměpisnádélka hosszúság долгота довгота gpslon gpslng x
            """
        case .position:
            """
            coordinates coords position latlon latlng latlong gps wkt coordenadas koordinaten coordonnées coordinate
            coördinaten współrzędne koordinater koordinaatit souřadnice координаты posición posição posizione positie
            gpscoordinates geo
            """
        case .category:
            """
            category categoria kategorie categorie kategoria kategori luokka категория type amenity tipo typ soort тип
            """
        case .rating:
            """
            rating calificacion bewertung score valoración puntuación avaliação classificação valutazione voto
            évaluation beoordeling waardering ocena betyg vurdering arvosana hodnocení оценка рейтинг
            """
        case .stars: "fivestarratingpublished starrating stars sterne étoiles estrellas stelle"
        case .date: "date published datetime timestamp fechacreacion fecha datum created createdat visited when дата"
        case .time: "time hora uhrzeit zeit heure ora orario tijd godzina czas tid klokkeslett aika время"
        case .note:
            """
            note notes description desc nota notas notiz notizen descripcion beschreibung reviewtextpublished descrição
            descrizione beschrijving omschrijving notitie notities opis notatka notatki beskrivning beskrivelse
            anteckning anteckningar notat kuvaus muistiinpano popis poznámka leírás описание заметка примечание memo
            メモ 备注 備註 메모 catatan
            """
        case .comment:
            """
            comment comments comentario comentarios kommentar kommentare commentaire commentaires reviewcomment commento
            commenti opmerking opmerkingen komentarz uwagi kommentti komentář комментарий bemerkung bemerkungen remarque
            remarques remarks observaciones observações コメント 评论 評論 댓글 yorum komentar
            """
        case .address:
            """
            address direccion adresse anschrift endereço morada indirizzo adres adress osoite adresa cím адрес
            fulladdress formattedaddress streetaddress street straße rue calle
            """
        case .url: "url googlemapsurl link website enlace lien webseite sitoweb siteweb sitioweb ссылка mapsurl maplink"
        case .tags:
            """
            tags etiquetas étiquettes etichette schlagwörter stichwörter labels tagi taggar tunnisteet теги タグ 标签 標籤
            태그 etiketler
            """
        case .person: "person user usuario"
        }
    }
}
