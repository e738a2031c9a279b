public struct ForEach<Data: RandomAccessCollection, ID: Hashable, Content: View>: View {
    private let data: Data
    private let id: KeyPath<Data.Element, ID>
    private let content: (Data.Element) -> Content

    public init(
        _ data: Data, id: KeyPath<Data.Element, ID>, @ViewBuilder content: @escaping (Data.Element) -> Content
    ) {
        self.data = data
        self.id = id
        self.content = content
    }

    public var body: some View {
        _Primitive { context in
            var occurrences: [ID: Int] = [:]
            return data.flatMap { item in
                let id = item[keyPath: id]
                // Rows with duplicate IDs must not share state or handlers.
                let occurrence = occurrences[id, default: 0]
                occurrences[id] = occurrence + 1
                let elements = context.child(id: id).child(occurrence).renderKeyed(content(item))
                for element in elements where element.selectionTag == nil { element.selectionTag = id }
                return elements
            }
        }
    }
}

extension ForEach where Data.Element: Identifiable, ID == Data.Element.ID {
    public init(_ data: Data, @ViewBuilder content: @escaping (Data.Element) -> Content) {
        self.init(data, id: \.id, content: content)
    }
}

extension ForEach where Data == Range<Int>, ID == Int {
    public init(_ data: Range<Int>, @ViewBuilder content: @escaping (Int) -> Content) {
        self.init(data, id: \.self, content: content)
    }
}
