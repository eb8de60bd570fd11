"""What the tests of the page share."""

PHONE = {"width": 360, "height": 640}
GATEWAY = {"status": 502, "content_type": "text/html", "body": "<h1>Bad gateway</h1>"}
