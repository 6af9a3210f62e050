<html><body>Sign in</body></html>
