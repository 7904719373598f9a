import Foundation

/// Turns the first Ctrl-C or SIGTERM into a request to stop. A second one ends the process at once.
@MainActor
final class StopSignals {
    private(set) var received: Int32 = 0
    private var sources: [any DispatchSourceSignal] = []

    init(onStop: @escaping () -> Void) {
        for number in [SIGINT, SIGTERM] {
            signal(number, SIG_IGN)
            let source = DispatchSource.makeSignalSource(signal: number, queue: .main)
            source.setEventHandler {
                guard self.received == 0 else { _exit(128 + number) }
                self.received = number
                onStop()
            }
            source.resume()
            sources.append(source)
        }
    }
}
