extension Character {
    /// Whether it separates the items of a typed list: the ASCII comma, or a CJK or Arabic comma or semicolon.
    package var isListSeparator: Bool { ",、､，﹐﹑；،؛".contains(self) }
}
