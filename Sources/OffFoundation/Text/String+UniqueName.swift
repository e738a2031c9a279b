extension String {
    /// Returns the string, with the lowest number from 2 appended if `existingNames` contains it in any letter case.
    /// - Parameter maximumLength: A numbered name is shortened to at most this many characters.
    package func makeUniqueName(among existingNames: [String], maximumLength: Int = .max) -> String {
        let existing = Set(existingNames.map { $0.trimmed.lowercased() })
        var (name, number) = (self, 1)
        while existing.contains(name.trimmed.lowercased()) {
            number += 1
            let suffix = " \(number)"
            name = prefix(maximumLength - suffix.count) + suffix
        }
        return name
    }
}
