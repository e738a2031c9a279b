extension View {
    public func alert<S: StringProtocol, A: View>(_ title: S, isPresented: Binding<Bool>, @ViewBuilder actions: () -> A)
        -> some View
    {
        alert(title, isPresented: isPresented, actions: actions) { EmptyView() }
    }

    public func alert<S: StringProtocol, A: View, M: View>(
        _ title: S, isPresented: Binding<Bool>, @ViewBuilder actions: () -> A, @ViewBuilder message: () -> M
    ) -> some View {
        let alert = AlertContent(title: String(title), actions: actions(), message: message())
        return presenting(.alert, item: isPresented.item, onDismiss: nil) { _ in alert }
    }

    public func alert<S: StringProtocol, A: View, M: View, T>(
        _ title: S, isPresented: Binding<Bool>, presenting data: T?, @ViewBuilder actions: (T) -> A,
        @ViewBuilder message: (T) -> M
    ) -> some View {
        alert(title, isPresented: isPresented, actions: { data.map(actions) }, message: { data.map(message) })
    }
}

/// The action that an alert's buttons call to dismiss it after their own action.
struct AlertDismissal {
    let dismiss: DismissAction
}

private struct AlertContent: View {
    let title: String
    let actions: any View
    let message: any View

    var body: some View {
        _Primitive { context in
            var context = context
            context.screen.title = title
            context.environment.isEnabled = true
            context.environment[stored: AlertDismissal.self] = AlertDismissal(dismiss: context.environment.dismiss)
            var buttons = context.child(0).render(actions)
            // As on iOS, an alert always has a non-destructive button.
            if buttons.allSatisfy({ $0.classes.contains("destructive") }) {
                buttons += context.child(1).render(Button(buttons.isEmpty ? "OK" : "Cancel", role: .cancel) {})
            }
            let parts =
                [Element("h2", text: title)] + context.child(2).render(message) + [Element("div", "actions", buttons)]
            return [Element("div", "v", parts).expanding(height: false)]
        }
    }
}
