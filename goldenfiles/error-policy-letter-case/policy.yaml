settings:
  capture_prompts: false
