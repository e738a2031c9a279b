import Testing
import WebUI

@MainActor
@Suite struct WebUIDrawingTests {
    struct Diagonal: Shape {
        var end: CGFloat = 1

        func path(in rect: CGRect) -> Path {
            Path { $0.addLines([.zero, CGPoint(x: rect.maxX * end, y: rect.maxY)]) }
        }
    }

    @Test func shapeStyleResolvesForBothColorSchemes() {
        struct SchemeDependentStyle: ShapeStyle {
            func resolve(in environment: EnvironmentValues) -> some ShapeStyle {
                environment.colorScheme == .dark ? Color.white : Color.black
            }
        }
        let html = Browser { Text("x").foregroundStyle(SchemeDependentStyle().opacity(0.5)) }.htmlWithInlineStyles
        #expect(html.contains("color:light-dark(#00000080,#ffffff80)"))
    }

    @Test func expansionPropagatesUpToFixedFrame() {
        let row = VStack { HStack { Spacer() } }
        #expect(Browser { row }.html.contains("class=\"v w\""))
        #expect(Browser { row.frame(width: 40) }.htmlWithInlineStyles.contains("class=\"v frame {width:40px"))
    }

    @Test func paddingOutsideBackgroundIsNotPainted() {
        let html = Browser { Text("x").padding(4).background { Color.black }.padding(8) }.htmlWithInlineStyles
        #expect(html.contains("{padding:8px 8px 8px 8px}\"><span"))
        #expect(html.contains("{padding:4px 4px 4px 4px;background:#000000}\">x"))
    }

    @Test func identicalStylesShareStableCSSClass() {
        let rowsCSS = Browser { VStack { ForEach(0..<3) { Text("\($0)").frame(width: 5) } } }.page.css
        let singleViewCSS = Browser { Text("x").frame(width: 5) }.page.css
        #expect(singleViewCSS.hasSuffix("{width:5px;min-width:5px}\n"))
        #expect(rowsCSS.ranges(of: "{width:5px").count == 1 && rowsCSS.contains(singleViewCSS))
    }

    @Test(arguments: [(2, "2"), (0.05, "0.05"), (-0.5, "-0.5"), (10.1236, "10.124"), (1.9999, "2"), (-0.0001, "0")])
    func cssNumberHasAtMostThreeDecimals(number: Double, text: String) {
        #expect(Browser { Text("x").offset(x: number) }.htmlWithInlineStyles.contains("translate(\(text)px,0px)"))
    }

    @Test func buttonWrapsPaintedLabelBelowMinimumHeight() {
        func renderButton(minHeight: CGFloat) -> String {
            Browser {
                Button(action: {}, label: { Text("x").frame(minHeight: minHeight).background { Color.black } })
                    .buttonStyle(.plain)
            }.html
        }
        #expect(renderButton(minHeight: 30).contains("<div"))
        #expect(!renderButton(minHeight: 44).contains("<div"))
    }

    @Test func outerFontWeightOverridesInnerFont() {
        #expect(
            Browser { VStack { Text("x").font(.headline) }.fontWeight(.light) }.htmlWithInlineStyles.contains(
                "font-weight:300"))
    }

    @Test func shapeSizeIsFrameMinusPadding() {
        let html = Browser { Diagonal().stroke(.black).padding(5).frame(width: 110, height: 60) }.html
        #expect(html.contains("d=\"M0 0L100 50\""))
    }

    @Test func roundedRectangleRendersAsFourArcsAndLines() {
        let bar = Path {
            $0.addRoundedRect(in: CGRect(x: 1, y: 2, width: 10, height: 20), cornerSize: CGSize(width: 2, height: 3))
        }
        let outline = "M11 19a2 3 0 0 1 -2 3h-6a2 3 0 0 1 -2-3v-14a2 3 0 0 1 2-3h6a2 3 0 0 1 2 3Z"
        #expect(Browser { bar.fill(.black) }.html.contains(outline))
    }

    @Test func trimKeepsFractionOfPathLength() {
        let html = Browser { Diagonal().trim(from: 0.25, to: 0.5).stroke(.black).frame(width: 80, height: 40) }.html
        #expect(html.contains("d=\"M20 10L40 20\""))
    }

    @Test func nonFiniteValuesAreNotRendered() {
        let html = Browser {
            Diagonal(end: .nan).stroke(Color.black.opacity(.nan))
            Circle().trim(to: .nan).stroke(.black).frame(height: .infinity)
            ProgressView(value: 0.0, total: 0)
        }.htmlWithInlineStyles
        #expect(!html.contains("nan") && !html.contains("inf"))
    }
}
