extension Array where Element: Hashable {
    /// The elements without duplicates, in order of first occurrence.
    package var uniqued: [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }

    package mutating func toggle(_ element: Element) {
        if contains(element) { removeAll { $0 == element } } else { append(element) }
    }
}

extension Array where Element: Identifiable {
    /// Appends `records`, replacing existing elements that have the same `id`.
    package mutating func upsert(_ records: [Element]) {
        let ids = Set(records.map(\.id))
        removeAll { ids.contains($0.id) }
        append(contentsOf: records)
    }
}
