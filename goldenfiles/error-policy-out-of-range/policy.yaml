settings: {maxBytes: 10}
