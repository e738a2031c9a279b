import OffUI

/// Displays `items` one page at a time, with a button for the next page. Off has no infinite scrolling.
struct PaginatedList<Item: Identifiable, Row: View>: View {
    private let items: [Item]
    private let pageSize: Int
    private let row: (Item) -> Row
    @State private var pageCount = 1

    init(_ items: [Item], pageSize: Int, @ViewBuilder row: @escaping (Item) -> Row) {
        self.items = items
        self.pageSize = pageSize
        self.row = row
    }

    var body: some View {
        ForEach(items.prefix(pageSize * pageCount), content: row)
        if items.count > pageSize * pageCount {
            Button("Show more (\(items.count - pageSize * pageCount) left)") { pageCount += 1 }
                .buttonStyle(.quiet)
                .frame(maxWidth: .infinity)
        }
    }
}
