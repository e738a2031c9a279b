import OffUI

/// A one-minute breathing exercise: six breaths, each with a 4-second inhale and a 6-second exhale.
struct BreathingCard: View {
    private enum Phase: Equatable {
        case ready
        case breathing(breath: Int, isInhaling: Bool)
        case finished
    }

    private static let breathCount = 6
    private static let inhaleSeconds = 4.0
    private static let exhaleSeconds = 6.0

    @State private var phase = Phase.ready

    var body: some View {
        Card(
            "Breathe for a minute",
            subtitle: phase == .finished ? "That was a minute. How is the urge now?" : "In for four, out for six."
        ) {
            if case .breathing(let breath, let isInhaling) = phase {
                breathingGuide(breath: breath, isInhaling: isInhaling).task { try? await runExercise() }
                Button("Stop") { phase = .ready }.buttonStyle(.secondary)
            } else {
                Button("Start breathing") { phase = .breathing(breath: 1, isInhaling: false) }.buttonStyle(.secondary)
            }
        }
        .multilineTextAlignment(.leading)
    }

    private func breathingGuide(breath: Int, isInhaling: Bool) -> some View {
        let instruction = isInhaling ? "Breathe in" : "Breathe out"
        return VStack(spacing: Theme.Space.small) {
            ZStack {
                Circle().fill(.accentFill)
                Circle()
                    .fill(.accent)
                    .scaleEffect(isInhaling ? 0.92 : 0.35)
                    .animation(
                        .easeInOut(duration: isInhaling ? Self.inhaleSeconds : Self.exhaleSeconds), value: isInhaling)
            }
            .frame(width: 170, height: 170)
            Text(instruction).font(.cardTitle).announcing(instruction)
            Text("Breath \(breath) of \(Self.breathCount)").secondaryStyle()
        }
        .frame(maxWidth: .infinity)
    }

    private func runExercise() async throws {
        try await Task.sleep(for: .seconds(1))
        for breath in 1...Self.breathCount {
            phase = .breathing(breath: breath, isInhaling: true)
            try await Task.sleep(for: .seconds(Self.inhaleSeconds))
            phase = .breathing(breath: breath, isInhaling: false)
            try await Task.sleep(for: .seconds(Self.exhaleSeconds))
        }
        phase = .finished
    }
}
