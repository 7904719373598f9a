import Foundation
import SQLite
import TestSupport

/// A folder as Calibre keeps it, with the tables that Satchel reads.
struct CalibreLibrary {
    let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    var path: String { folder.path }

    func run(_ script: String) throws {
        try DatabaseFile(path: path + "/metadata.db").connection.execute(script: script)
    }

    /// It lists The Tide, by two authors, in `Ann Reed/The Tide (1)`.
    func writeDatabase(formats: [String] = ["EPUB", "PDF"]) throws {
        try run(
            """
            CREATE TABLE books (id INTEGER PRIMARY KEY, title, path, series_index, pubdate, uuid, timestamp);
            CREATE TABLE data (book, format, name);
            CREATE TABLE comments (book, text);
            CREATE TABLE authors (id INTEGER PRIMARY KEY, name);
            CREATE TABLE series (id INTEGER PRIMARY KEY, name);
            CREATE TABLE tags (id INTEGER PRIMARY KEY, name);
            CREATE TABLE ratings (id INTEGER PRIMARY KEY, rating);
            CREATE TABLE languages (id INTEGER PRIMARY KEY, lang_code);
            CREATE TABLE books_authors_link (id INTEGER PRIMARY KEY, book, author);
            CREATE TABLE books_series_link (id INTEGER PRIMARY KEY, book, series);
            CREATE TABLE books_tags_link (id INTEGER PRIMARY KEY, book, tag);
            CREATE TABLE books_ratings_link (id INTEGER PRIMARY KEY, book, rating);
            CREATE TABLE books_languages_link (id INTEGER PRIMARY KEY, book, lang_code, item_order);
            INSERT INTO books VALUES (1, 'The Tide', 'Ann Reed/The Tide (1)', 2.5, '0101-01-01 00:00:00+00:00', 'u1', '2020-05-01 10:00:00+00:00');
            INSERT INTO authors VALUES (1, 'Ito| Ben'), (2, 'Ann Reed');
            INSERT INTO books_authors_link VALUES (1, 1, 2), (2, 1, 1);
            INSERT INTO series VALUES (1, 'Tales');
            INSERT INTO books_series_link VALUES (1, 1, 1);
            INSERT INTO tags VALUES (1, 'Sea'), (2, 'Night'), (3, 'Boats');
            INSERT INTO books_tags_link VALUES (1, 1, 1), (2, 1, 2);
            INSERT INTO ratings VALUES (1, 6), (2, 10);
            INSERT INTO books_ratings_link VALUES (1, 1, 1);
            INSERT INTO languages VALUES (1, 'deu');
            INSERT INTO books_languages_link VALUES (1, 1, 1, 0);
            INSERT INTO data VALUES \(formats.map { "(1, '\($0)', 'Tide')" }.joined(separator: ", "));
            """)
    }

    @discardableResult
    func write(_ bytes: some Sequence<UInt8>, to name: String) throws -> String {
        try folder.write(bytes, to: "Ann Reed/The Tide (1)/" + name)
    }
}
