/// The options that modifiers set for descendant controls.
struct ControlOptions {
    var hidesLabels = false
    var isSegmented = false
    var isPlainField = false
    var correctsSpelling = true
    var isPrivate = false
    var capitalization: TextInputAutocapitalization?
    var keyboard = UIKeyboardType.default
    var onSubmit: (@MainActor () -> Void)?
}

extension EnvironmentValues {
    var controls: ControlOptions {
        get { self[stored: ControlOptions.self] ?? ControlOptions() }
        set { self[stored: ControlOptions.self] = newValue }
    }
}

extension View {
    public func labelsHidden() -> some View { editEnvironment { $0.controls.hidesLabels = true } }
}

extension Context {
    /// Sets the `aria-label` of `control` from `label`. iOS displays no label on a slider, picker or text field.
    func named(_ control: Element, after label: some View) -> Element {
        control["aria-label"] = child(0).renderStacked(label).accessibleName
        environment.text.applyFont(to: control)
        control.stage = .painted
        return control
    }

    /// Returns a row with `label` and `control`, or only `control` if labels are hidden.
    func labeled(_ control: Element, with label: some View) -> Element {
        guard !environment.controls.hidesLabels else { return named(control, after: label) }
        let row = Element("label", "h labeled", [child(0).renderStacked(label), control]).expanding(height: false)
        row.decorated = control
        return row
    }
}
