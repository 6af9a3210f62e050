profile: Core
