version: 2
future: true
