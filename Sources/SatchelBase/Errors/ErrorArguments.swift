// Values that errors often name.

extension WebAddress: MessageArgument {
    /// Without a password or a token.
    package var messageArgument: Message.Argument { .text(displayName) }
}

extension Duration: MessageArgument {
    /// Rounded, as in `40 seconds`, `1 minute` or `3 hours`.
    package var message: Message {
        let seconds = Int(clamping: components.seconds)
        if seconds < 60 {
            return Message("{count} second", plural: "{count} seconds", count: max(seconds, 1))
        }
        if seconds < 5400 {
            return Message("{count} minute", plural: "{count} minutes", count: (seconds + 30) / 60)
        }
        return Message("{count} hour", plural: "{count} hours", count: (seconds / 1800 + 1) / 2)
    }

    package var messageArgument: Message.Argument { .message(message) }
}
