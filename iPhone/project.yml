# `xcodegen generate` makes Off.xcodeproj, and the property lists in Generated, from this.
# "Off" and "off" are quoted, as YAML 1.1 reads them bare as false.
name: "Off"
options:
  deploymentTarget:
    iOS: "18.0"
# Xcode builds a package for debugging only if the configuration's name says Debug.
configs:
  Debug-Mock: debug
  Debug-Dev: debug
  Release: release
settings:
  base:
    # For a device, set these two.
    DEVELOPMENT_TEAM: ""
    OFF_BASE_ID: org.example.off
    OFF_ID: $(OFF_BASE_ID)$(OFF_SUFFIX)
    OFF_SCHEME: off$(OFF_SUFFIX)
    MARKETING_VERSION: 3.0.0
    CURRENT_PROJECT_VERSION: "1"
    SWIFT_VERSION: "6.0"
  configs:
    Debug-Mock: {OFF_SUFFIX: -mock, SWIFT_ACTIVE_COMPILATION_CONDITIONS: DEBUG MOCK}
    Debug-Dev: {OFF_SUFFIX: -dev, SWIFT_ACTIVE_COMPILATION_CONDITIONS: DEBUG DEV}
    Release: {OFF_SUFFIX: "", SWIFT_ACTIVE_COMPILATION_CONDITIONS: ""}
packages:
  OffPackage:
    path: ..
  Sodium:
    url: https://github.com/jedisct1/swift-sodium
    exactVersion: 0.11.0

targetTemplates:
  Bundle:
    platform: iOS
    sources: [Shared]
    settings:
      base:
        TARGETED_DEVICE_FAMILY: "1"
    info:
      path: Generated/${target_name}.plist
      properties:
        CFBundleDisplayName: "Off"
        CFBundleShortVersionString: $(MARKETING_VERSION)
        CFBundleVersion: $(CURRENT_PROJECT_VERSION)
        OffAppGroup: group.$(OFF_ID)
        OffScheme: $(OFF_SCHEME)
    entitlements:
      path: Generated/${target_name}.entitlements
      properties:
        com.apple.security.application-groups: [group.$(OFF_ID)]
  App:
    type: application
    sources: [App, ../Sources/OffSodium/SodiumSyncCryptography.swift]
    dependencies:
      - {package: OffPackage, product: OffPhone}
      - {package: Sodium, product: Clibsodium}
      - target: OffWidget
    settings:
      base:
        PRODUCT_BUNDLE_IDENTIFIER: $(OFF_ID)
        ASSETCATALOG_COMPILER_APPICON_NAME: AppIcon
        ASSETCATALOG_COMPILER_GLOBAL_ACCENT_COLOR_NAME: AccentColor
    info:
      properties:
        UILaunchScreen: {UIColorName: Paper}
        UISupportedInterfaceOrientations: [UIInterfaceOrientationPortrait]
        CFBundleURLTypes:
          - CFBundleURLName: $(OFF_ID)
            CFBundleURLSchemes: [$(OFF_SCHEME)]
        NSLocalNetworkUsageDescription: "Off can sync with a server, or ask a language model, on your own network."
        NSAppTransportSecurity:
          NSAllowsLocalNetworking: true
  Extension:
    type: app-extension
    settings:
      base:
        PRODUCT_BUNDLE_IDENTIFIER: $(OFF_ID).${target_name}
  ScreenTime:
    sources: [ScreenTime]
    entitlements:
      properties:
        com.apple.developer.family-controls: true

targets:
  "Off":
    templates: [Bundle, App, ScreenTime]
    sources: [Blocking]
    dependencies:
      - target: OffMonitor
      - target: OffShieldLook
      - target: OffShieldButtons
    settings:
      base:
        OTHER_SWIFT_FLAGS: -DBLOCKING
  # A free account cannot sign for Screen Time.
  OffFree:
    templates: [Bundle, App]
  OffMonitor:
    templates: [Bundle, Extension, ScreenTime]
    sources: [Monitor]
    dependencies: [{package: OffPackage, product: OffShield}]
    info:
      properties:
        NSExtension:
          NSExtensionPointIdentifier: com.apple.deviceactivity.monitor-extension
          NSExtensionPrincipalClass: $(PRODUCT_MODULE_NAME).Monitor
  OffShieldLook:
    templates: [Bundle, Extension, ScreenTime]
    sources: [ShieldLook]
    dependencies: [{package: OffPackage, product: OffShield}]
    info:
      properties:
        NSExtension:
          NSExtensionPointIdentifier: com.apple.ManagedSettingsUI.shield-configuration-service
          NSExtensionPrincipalClass: $(PRODUCT_MODULE_NAME).ShieldLook
  OffShieldButtons:
    templates: [Bundle, Extension, ScreenTime]
    sources: [ShieldButtons]
    dependencies: [{package: OffPackage, product: OffShield}]
    info:
      properties:
        NSExtension:
          NSExtensionPointIdentifier: com.apple.ManagedSettings.shield-action-service
          NSExtensionPrincipalClass: $(PRODUCT_MODULE_NAME).ShieldButtons
  OffWidget:
    templates: [Bundle, Extension]
    sources: [Widget]
    dependencies: [{package: OffPackage, product: OffPhone}]
    info:
      properties:
        NSExtension:
          NSExtensionPointIdentifier: com.apple.widgetkit-extension

schemes:
  MOCK:
    build: {targets: {OffFree: all}}
    run: {config: Debug-Mock}
    archive: {config: Debug-Mock}
  DEV:
    build: {targets: {"Off": all}}
    run: {config: Debug-Dev}
    archive: {config: Debug-Dev}
  PROD:
    build: {targets: {"Off": all}}
    run: {config: Release}
    archive: {config: Release}
  FREE:
    build: {targets: {OffFree: all}}
    run: {config: Release}
    archive: {config: Release}
