/// The descriptions that the user reads before confirming "Erase everything".
package enum Erasure {
    package static let erasedItems = [
        "Plans, breaks, check-ins, pauses, measured use, imported history, insights and settings",
        "Every backup in Off’s data folder, and any damaged database that was kept",
        "Keys and passwords for AI, reminders and sync, the sync passphrase, and any supporter id",
        "A check-in that still waits on a phone, when that phone next reaches Off",
    ]

    package static let retainedItems = [
        "Your other devices and the encrypted sync files. Sync is turned off here, and no deletion is sent",
        "Exports and backups that you saved elsewhere",
        "The passcode and the paired devices, so that Off stays locked. If they should go too, remove them first",
        "The certificate that your phones trust, and whether they can reach Off",
        "The DNS guard’s setup, without your sites. A profile on a phone, or a resolver’s recipe, names them until you replace it",
    ]
}
