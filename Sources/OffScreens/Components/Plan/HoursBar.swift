import OffFoundation
import OffRules
import OffUI

/// A timeline of one Day with the open hours filled and time labels below.
struct HoursBar: View {
    let boundary: TimeBoundary
    let dayStart: ClockTime
    var now: ClockTime?
    /// The fill of the open hours. Pass `nil` on the `hero` background.
    var color: AnyShapeStyle?

    var body: some View {
        VStack(spacing: 6) {
            HoursTrack(open: boundary.openMinutes(dayStart: dayStart), now: now?.minutes(since: dayStart), color: color)
            HoursScale(dayStart: dayStart)
        }
    }
}

/// The timeline without labels. `open` and `now` are in minutes since the start of the Day.
struct HoursTrack: View {
    let open: [Range<Int>]
    let now: Int?
    /// The fill of the open hours. Pass `nil` on the `hero` background.
    let color: AnyShapeStyle?

    var body: some View {
        let (foreground, surface): (ThemeColor, ThemeColor) = color == nil ? (.onHero, .hero) : (.primaryText, .card)
        ZStack {
            ZStack {
                Rectangle().fill(foreground.opacity(color == nil ? 0.16 : 0.1))
                Spans(spans: open).fill(color ?? AnyShapeStyle(foreground.opacity(0.85)))
            }
            .frame(height: 10)
            .clipShape(Capsule())
            if let now {
                TimeMarker(minute: now).stroke(surface, lineWidth: 7)
                TimeMarker(minute: now).stroke(foreground, style: StrokeStyle(lineWidth: 3, lineCap: .round))
            }
        }
        .frame(height: 20)
        .accessibilityHidden(true)
    }
}

struct HoursScale: View {
    let dayStart: ClockTime

    var body: some View {
        HStack(spacing: 0) {
            ForEach(0..<5) { quarter in
                if quarter > 0 { Spacer(minLength: 0) }
                Text(ClockTime(hour: quarter * 6, minute: dayStart.minutes).shortName)
            }
        }
        .font(.caption2)
        .monospacedDigit()
        .accessibilityHidden(true)
    }
}

extension CGRect {
    fileprivate func x(atMinute minute: Int) -> CGFloat {
        minX + width * CGFloat(minute) / CGFloat(ClockTime.minutesPerDay)
    }
}

private struct Spans: Shape {
    let spans: [Range<Int>]

    func path(in rect: CGRect) -> Path {
        Path { path in
            for span in spans {
                let (start, end) = (rect.x(atMinute: span.lowerBound), rect.x(atMinute: span.upperBound))
                path.addRect(CGRect(x: start, y: rect.minY, width: end - start, height: rect.height))
            }
        }
    }
}

private struct TimeMarker: Shape {
    let minute: Int

    func path(in rect: CGRect) -> Path {
        let x = rect.x(atMinute: minute)
        return Path { $0.addLines([CGPoint(x: x, y: rect.minY), CGPoint(x: x, y: rect.maxY)]) }
    }
}
