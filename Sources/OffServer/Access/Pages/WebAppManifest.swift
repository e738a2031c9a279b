/// Serves the web app manifest and icons, which browsers fetch without cookies.
enum WebAppManifest {
    private static let mediaTypes = [
        "manifest.webmanifest": "application/manifest+json", "icon.svg": "image/svg+xml", "icon-180.png": "image/png",
        "icon-192.png": "image/png", "icon-512.png": "image/png",
    ]

    static let routes = mediaTypes.map { name, type in
        Route.get("/\(name)") { _ in
            Assets.data(name).map { .data($0, type: type).setting("Cache-Control", to: "max-age=86400") } ?? .notFound
        }
    }
}
