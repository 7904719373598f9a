import Foundation
import SatchelBase
import SatchelModel
import TestSupport
import Testing

@testable import SatchelFormats

struct PlaceFileTests {
    func read(_ bytes: some Sequence<UInt8>) throws -> PlaceList {
        guard case .places(let list) = try FeedDocument(Array(bytes)) else { throw FeedError.webPage }
        return list
    }

    func summary(_ text: String) throws -> [String] {
        let list = try read(text.utf8)
        return list.places.map { item in
            [
                item.title, item.place?.position?.description, item.place?.rating.map(Readable.decimal),
                item.published?.formatted(.iso8601), item.place?.note,
            ].compactMap { $0 }.joined(separator: "|")
        } + list.skipped.map(\.description)
    }

    @Test(arguments: [
        "Name,GPSLatitudeRef,GPSLatitude,GPSLongitudeRef,GPSLongitude\nPier,South,33.5,West,71.25",
        "Name,Lat,a,Lon,b\nPier,33.5,S,71.25,W", "Nombre;Latitud;N/S;Longitud;E/O\nPier;33,5;S;71,25;O",
        "Name,Lat,N/S,Lon,E/W\nPier,-33.5,S,-71.25,W", "Name,Lat,Lon\nPier,33.5 Sur,71.25 Oeste",
        "Name,Position\nPier,S 33° 30.000 W 071° 15.000", "Name,Koordinaten\nPier,71°15'W 33°30'S",
        "Name,Location\nPier,\"33°30′S, 71°15′W\"", "Name,Note,Link\nPier,,\"geo:-33.5,-71.25,8;u=5\"",
        "Name,Note,URL\nPier,,https://www.openstreetmap.org/?mlat=-33.5&mlon=-71.25#map=5/1/1",
        "Name,Note,URL\nPier,,\"https://maps.apple.com/?ll=-33.5,-71.25&q=Pier\"",
        "Name,Note,URL\nPier,,\"https://www.google.com/maps/@-33.5,-71.25,15z\"",
        "Name,Position\nPier,\"https://maps.google.com/?q=loc:-33.5,+-71.25\"",
        "Name,Lat °S,Lon °W\nPier,33.5,71.25", "Nombre,Latitud Sur,Longitud (O)\nPier,33.5,71.25",
        "Nom;Latitude;Longitude\nPier;33°30'S;71°15'O", "Name,Lat,Lon,Hemisphere\nPier,33.5,71.25,SW",
        "Title,Map\nPier,\"https://maps.google.com/?q=-33.5,-71.25\"", "Bezeichnung,Breite,Länge\nPier,-33.5,-71.25",
        "Nazwa;Szerokość;Długość\nPier;-33,5;-71,25", "Naam,Breedtegraad,Lengtegraad\nPier,-33.5,-71.25",
        "제목,메모,URL\nPier,,\"https://www.google.com/maps/search/-33.5,-71.25\"",
        "<kml><Placemark><name>Pier</name><Point><coordinates> -71.25, -33.5\n</coordinates></Point></Placemark></kml>",
        #"[{"createdAt":"","venue":{"name":"Pier","location":{"lat":-33.5,"lng":-71.25}}}]"#,
    ])
    func findsAPositionHoweverItIsWritten(text: String) throws {
        #expect(try summary(text) == ["Pier|-33.50000, -71.25000"])
        #expect(try read(text.utf8).unreadFields.isEmpty)
    }

    @Test func aDoubtfulSideIsNeverGuessed() throws {
        #expect(try summary("Name,Lat,Size,Lon\nShop,33.5,S,1") == ["Shop|33.50000, 1.00000"])
        #expect(try read("Name,Lat,Lon\nPier,33.5 S,71.25 O".utf8).places.isEmpty)
        #expect(try summary("Name,Note,URL\nBar,,\"https://www.google.com/maps/place/Bar/@1.5,2.5,9z\"") == ["Bar"])
    }

    @Test(arguments: ["Arrival", "Check-in time", "Date visited", "created_on", "UTC", "Besuchsdatum", "Data"])
    func aTimeGoesByManyNames(heading: String) throws {
        let text = "Name,Lat,Lon,End time,Cooking time,\(heading)\nPier,1,2,2025-01-01,20 min,2024-03-05 09:30"
        #expect(try summary(text) == ["Pier|1.00000, 2.00000|2024-03-05T09:30:00Z"])
        #expect(try read(text.utf8).unreadFields == ["End time", "Cooking time"])
    }

    @Test func whatIsNotUnderstoodIsNamedUnlessItIsEmpty() throws {
        #expect(
            try read("Name,Lat,Lon,Price,Blank,,Title\nPier,1,2,3,,x,Other".utf8).unreadFields == [
                "Price", "#6", "Title",
            ])
        let feature = #"{"type":"Feature","geometry":null,"properties":{"name":"Pier","wifi":"yes","open":null}}"#
        #expect(try read(feature.utf8).unreadFields == ["wifi"])
    }

    @Test(arguments: [
        ("One<br>two &amp; <b>three</b>", "One\ntwo & three"), ("a < b, <3 &amp; <sic>", "a < b, <3 &amp; <sic>"),
        ("<html><head><title>T</title></head><body><p>Hi</p></body></html>", "Hi"),
    ])
    func aNoteInHTMLBecomesItsWords(note: String, expected: String) throws {
        #expect(try read("Name,Lat,Lon,Note\nPier,1,2,\"\(note)\"".utf8).places[0].place?.note == expected)
    }

    @Test func aMapsLayersAreTagsAndItsLinesAreNamed() throws {
        let kml = """
            <kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Trip</name><Folder><name>Food</name>
            <Placemark><name>Mill</name><description><![CDATA[<a href="https://mill.example/">Menu</a>]]></description>
            <ExtendedData><Data name="rating"><value>8</value></Data><Data name="Price"><value>3</value></Data></ExtendedData>
            <Point><coordinates>2,1,0</coordinates></Point></Placemark></Folder>
            <Placemark><name>Walk</name><LineString><coordinates>1,1 2,2</coordinates></LineString></Placemark></Document></kml>
            """
        #expect(try summary(kml) == ["Mill|1.00000, 2.00000|8|Menu"])
        let list = try read(kml.utf8)
        #expect(list.places[0].listedTags.map(\.name) == ["Food", "Trip"])
        #expect(list.omissions.map(\.description) == ["Walk: it is a track or a shape, not a point"])
        #expect(list.places[0].url == "https://mill.example/")
        #expect(list.unreadFields == ["Price"])
    }

    @Test(arguments: [
        "name,latitude,longitude,rating,date\nCafé,28.5,-16.25,7.5,2024-02-01",
        "\u{FEFF}NAME;Lat;LON;Rating;Date\r\n\r\nCafé;28,5;-16,25;7,5;01.02.2024\r\n;;;;\r\n",
        "My places, 2024\n\nLatitude (°N);Longitude;Place name;Score;Visited\n28,5;−16,25;Café;7,5;1 Feb 2024",
        "sep=\t\nnombre\tlatitud\tlongitud\tcalificación\tfecha\rCafé\t28°30'N\t16.25° W\t3.75/5\t2024/02/01",
        #"name,lat,lng,rating,date\#n "Café" ,"28,5","-16,25","7,5",1706745600"#,
        "Name,Location,Rating (1-5),Date\nCafé,\"28.5, -16.25\",3.75,2024-02-01",
        "Name,GPS Latitude,longitude_deg (°W),Rating,Date\nCafé,28.5,16.25,7.5,2024-02-01",
        "WKT,name,rating,date,time\nPOINT (-16.25 28.5),Café,7.5,2024-02-01,00:00",
        "Title,Coordinates,Rating,Date\nCafé,\"28.5, -16.25\",7.5,2024-02-01\nTitle,Coordinates,Rating,Date",
    ])
    func readsCSVAsSpreadsheetsSaveIt(text: String) throws {
        #expect(try summary(text) == ["Café|28.50000, -16.25000|7.5|2024-02-01T00:00:00Z"])
        for encoding in [String.Encoding.utf16, .utf16BigEndian] where !text.hasPrefix("\u{FEFF}") {
            #expect(try read(#require(text.data(using: encoding))).places == read(text.utf8).places)
        }
    }

    @Test func aDateIsSettledByTheOthersOrNotAtAll() throws {
        #expect(
            try summary("name,date\nA,01/02/2024") == [
                "row 2 (A): the date 01/02/2024 is ambiguous; write it as 2024-02-01 or 2024-01-02"
            ])
        #expect(try summary("name,date\nA,1/2/24 3:04 PM\nB,1/13/24").first == "A|2024-01-02T15:04:00Z")
        #expect(try summary("name,date\nA,01/02/2024\nB,13/01/2024").first == "A|2024-02-01T00:00:00Z")
        #expect(try summary("name,date\nA,01/02/2024\nB,13/01/2024\nC,01/13/2024").last?.contains("ambiguous") == true)
    }

    @Test(arguments: ["24-01-31,", "2024013115,", "2024-01-31,15.04", "2024-01-31,3 PM"])
    func aDateOrTimeThatIsUnclearIsNamed(cells: String) throws {
        #expect(try read("name,date,time\nA,\(cells)".utf8).skipped.first?.description.contains("write it as") == true)
    }

    @Test func aTimeInItsOwnColumnCounts() throws {
        for time in ["15h04", "150400"] {
            #expect(try summary("name,date,time\nA,2024-01-31,\(time)") == ["A|2024-01-31T15:04:00Z"])
        }
        #expect(try summary("name,date,time\nA,2024-01-31 00:00:00,15:04") == ["A|2024-01-31T15:04:00Z"])
        #expect(try summary("name,lat,lon,category,note\nA,28,47,-16,25").first?.contains("decimal commas") == true)
    }

    @Test func aRowWithNoNameNeedsAPosition() throws {
        let lines = try summary("name,lat,lon,note\n,1,2,\n,,,Nice")
        #expect(lines == ["1.00000, 2.00000|1.00000, 2.00000", "row 3: the name is missing"])
    }

    @Test func namesEachRowThatItSkips() throws {
        let text =
            "name,lat,lon\nHome,,\n\nFar,91,0\nHalf,1,\n,1,\nCommas,28,5,-16,2\nBig,1.234.567,2\n\"Open,1,2\nLost,1,2"
        let starts = [
            "Home", "row 4 (Far): latitude is from", "row 5 (Half): longitude is missing",
            "row 6: longitude is missing",
            "row 7 (Commas): it has more cells", "row 8 (Big): latitude is not a number", "row 9 (Open",
        ]
        let lines = try summary(text)
        #expect(lines.count == starts.count && zip(lines, starts).allSatisfy { $0.hasPrefix($1) }, "\(lines)")
    }

    @Test(arguments: [("", ""), ("旅行,,,,\n,,,,\n", ""), ("", ",")])
    func aTakeoutListInAnyLanguageMayHaveBeenThroughASpreadsheet(title: String, padding: String) throws {
        let rows = ["ชื่อ,โน้ต,URL,แท็ก,ความคิดเห็น", #"水車,パン,"https://www.google.com/maps/search/1.5,2.5",,"#]
        #expect(try summary(title + rows.map { $0 + padding + "\n" }.joined()) == ["水車|1.50000, 2.50000|パン"])
    }

    /// The Thai headings are not among those that are understood, so there the links show which column has the names.
    @Test(arguments: ["メモ,タイトル,URL", "备注,标题,网址", "Not,Başlık,URL", "โน้ต,ชื่อ,URL", "Nota,ชื่อ,URL"])
    func aTakeoutListMayHaveItsNamesMoved(headings: String) throws {
        let link = "https://www.google.com/maps/place/Caf%C3%A9+Mill/data=!3d1.5!4d2.5"
        let place = try #require(try summary("\(headings)\nBread,Café Mill,\(link)\n").first)
        #expect(place.hasPrefix("Café Mill|1.50000, 2.50000"))
    }

    @Test func readsGoogleTakeout() throws {
        let saved = """
            {"type": "FeatureCollection", "features": [
             {"type": "Feature", "geometry": {"type": "Point", "coordinates": [2.35, 48.85]}, "properties":
              {"date": "2020-05-01T10:00:00Z", "google_maps_url": "http://maps.google.com/?cid=1",
               "location": {"name": "New", "address": "1 Rue"}, "five_star_rating_published": 4}},
             {"type": "Feature", "geometry": {"type": "Point", "coordinates": [0, 0]}, "properties":
              {"Published": "2015-01-01T00:00:00Z", "Location": {"Business Name": "Old"}}},
             {"type": "Feature", "geometry": {"type": "Point", "coordinates": [0, 0]}, "properties":
              {"google_maps_url": "http://maps.google.com/?q=1.5,2.5", "Comment": "No location information"}},
             {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0, 1]]}, "properties": {"name": "Walk"}}]}
            """
        #expect(
            try summary(saved) == [
                "New|48.85000, 2.35000|8|2020-05-01T10:00:00Z", "Old|2015-01-01T00:00:00Z",
                "1.50000, 2.50000|1.50000, 2.50000", "feature 4 (Walk): it is a LineString, not a point",
            ])
        let list = """
            To try

            Title,Note,URL,Tags,Comment
            ,,,,
            Bar,Late,https://www.google.com/maps/place/Bar/data=!4m2!3m1!1s0x0,,
            Pin,,"https://www.google.com/maps/search/28.5,-16.25",,
            """
        #expect(try summary(list) == ["Bar|Late", "Pin|28.50000, -16.25000"])
    }

    @Test func onlyAGPXFilesWaypointsArePlaces() throws {
        let track = #"<trk><trkseg><trkpt lat="1" lon="1"/></trkseg></trk>"#
        let text = #"<gpx><wpt lat="1" lon="2"><name>A & B</name></wpt><wpt lat="x" lon="2"/>\#(track)</gpx>"#
        #expect(try summary(text) == ["A & B|1.00000, 2.00000", "waypoint 2: latitude is not a number of degrees: x"])
        #expect(throws: FeedError.noWaypoints) { try read("<gpx>\(track)</gpx>".utf8) }
    }

    @Test func aListOfBooksIsNotTakenForPlaces() {
        #expect(throws: FeedError.unknownText) { try read("Title,Author,Rating,Date\nEmma,Austen,5,2020-01-01".utf8) }
    }

    @Test(arguments: PlaceFormat.allCases)
    func whatIsWrittenIsReadBack(format: PlaceFormat) throws {
        var random = SeededRandom(seed: 6)
        let pieces = ["=", "+", "-", "@", "'", "\"", ",", ";", "\n", "é", "\u{301}", "<b>", "&amp;", "東", "a ", "1"]
        let places = try (0..<300).map { _ in
            let position = try Position(
                latitude: Double(random.number(-90_000...90_000)) / random.pick([1e3, 1e9]),
                longitude: Double(random.number(-179_999...179_999)) / 1e3)
            var item = Item(
                place: random.text(of: pieces, count: 0...5) + "x",
                PlaceDetails(
                    position: position, category: random.text(of: pieces, count: 0...2),
                    rating: random.pick([nil, 0, 7.5]), note: random.text(of: pieces, count: 0...8)))
            item.published = random.pick([nil, Date(timeIntervalSince1970: 1_700_000_001)])
            item.listedTags = random.pick([[], ["a, b"], ["favorite", "trip"]]).compactMap { Tag($0) }
            return try item.validatedPlace()
        }
        let entries = try places.compactMap(format.entry).joined(separator: format.frame.separator)
        let text = format.frame.opening + entries + format.frame.closing
        let list = try read(text.utf8)
        #expect(list.skipped == [] && list.places.count == places.count)
        #expect(zip(list.places, places).first { $0 != $1 }?.0 == nil)
        guard format == .csv else { return }
        let cells = CSV.rows(in: text.utf8, separatedBy: UInt8(ascii: ",")).flatMap(\.cells).filter {
            Double($0) == nil
        }
        #expect(!cells.contains { "=+-@".utf8.contains($0.utf8.first ?? 0) })
    }
}
