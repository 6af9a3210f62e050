settings:
	notices: false
