import HTML
import HTTPServer

extension Response {
    static func xml(_ document: HTML, type: String) -> Response {
        let declaration: HTML = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        return Response(type: type, bytes: declaration.bytes + document.bytes)
    }
}
