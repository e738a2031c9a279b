import Foundation
import OffCore
import OffFoundation

/// Writes the daily reminder as iCalendar (RFC 5545).
package struct ICalendarWriter: CalendarWriter {
    private static let maximumLineBytes = 75

    package init() {}

    /// Returns a calendar with a daily event. `time` is a floating time, so it applies in every time zone.
    package func makeFile(repeating reminder: Reminder, at time: ClockTime, from now: Moment, id: UUID) -> Data {
        let seconds = now.instant.milliseconds / 1000
        let lines = [
            "BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Off//Reminders//EN",
            // This property is for calendar apps that mishandle floating times.
            "X-WR-TIMEZONE:\(now.zone.identifier)",
            "BEGIN:VEVENT", "UID:\(id.uuidString)",
            "SEQUENCE:\(seconds / 60)",
            "DTSTAMP:\(Self.removeSeparators(Date(milliseconds: seconds * 1000).rfc3339()))",
            "DTSTART:\(Self.removeSeparators("\(now.date)T\(time):00"))",
            "DURATION:PT5M", "RRULE:FREQ=DAILY", "TRANSP:TRANSPARENT", "CLASS:PRIVATE",
            "SUMMARY:\(Self.escaped(reminder.title))", "DESCRIPTION:\(Self.escaped(reminder.text))",
            "BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:\(Self.escaped(reminder.title))", "TRIGGER:PT0S",
            "END:VALARM", "END:VEVENT", "END:VCALENDAR",
        ]
        return Data(lines.map(Self.folded).joined().utf8)
    }

    private static func removeSeparators(_ instant: String) -> String { instant.filter { $0 != "-" && $0 != ":" } }

    private static func escaped(_ text: String) -> String {
        text.unicodeScalars.map { scalar -> String in
            switch scalar {
            case "\\", ";", ",": "\\\(scalar)"
            case "\n": "\\n"
            default: scalar.properties.generalCategory == .control ? "" : String(scalar)
            }
        }.joined()
    }

    /// Folds `line` at `maximumLineBytes`, counting a continuation's leading space and never splitting a UTF-8
    /// sequence.
    private static func folded(_ line: String) -> String {
        var result = ""
        var lineByteCount = 0
        for scalar in line.unicodeScalars {
            if lineByteCount + scalar.utf8.count > maximumLineBytes {
                result += "\r\n "
                lineByteCount = 1
            }
            result.unicodeScalars.append(scalar)
            lineByteCount += scalar.utf8.count
        }
        return result + "\r\n"
    }
}
