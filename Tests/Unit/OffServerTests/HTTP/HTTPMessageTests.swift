import Foundation
import Testing

@testable import OffServer

@Suite struct HTTPMessageTests {
    @Test func headerValuesCannotInjectHeaders() {
        let response = HTTPResponse.redirect(to: "/a\r\nSet-Cookie: x=1\0")
        #expect(response.headers["location"] == "/a  Set-Cookie: x=1 ")
        let download = HTTPResponse.download(Data(), name: "é\"\n.json", type: "application/json")
        #expect(download.headers["Content-Disposition"] == "attachment; filename*=UTF-8''%C3%A9%22%0A.json")
    }

    @Test func requestParsesQueryFormAndCookies() {
        let request = HTTPRequest(
            target: "/a%20b?to=x%3Fy%3D1&empty&to=second&bad=%zz", headers: ["Cookie": "xid=1; id=a=b"],
            body: Data("code=1+2".utf8))
        #expect(request.path == "/a b")
        #expect(request.query == ["to": "x?y=1", "empty": "", "bad": "%zz"])
        #expect(request.form == ["code": "1 2"])
        #expect(request.cookie("id") == "a=b")
    }

    @Test(arguments: [
        ("GET", "/api/gate", "/api/gate"), ("HEAD", "/api/other", "/api/*"), ("GET", "/home", "/*"),
        ("POST", "/api/gate", "405"), ("GET", "nonsense", "404"),
    ])
    func routingSelectsMostSpecificRoute(method: String, target: String, expected: String) {
        let routes = ["/*", "/api/gate", "/api/*"].map { Route.get($0) { _ in .noContent } }
        switch RoutingResult(HTTPRequest(method: method, target: target), among: routes) {
        case .accepted(let route): #expect(route.path == expected)
        case .refused(let response): #expect(String(response.status) == expected)
        }
    }
}
