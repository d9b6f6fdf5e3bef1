# For Zero to JupyterHub. Neither these values nor the image have been run. The names follow that
# project's pages on the user environment, user resources, authentication and security.
# Build the image from Dockerfile, with your chart's JupyterHub version in requirements.txt.
singleuser:
  image:
    name: YOUR-REGISTRY/gravitykit
    tag: "1"
  # Set no CPU limit: it is enforced in slices of 100 ms, which is six pictures.
  cpu:
    guarantee: 0.2  # both rounded up from docs/figures.md; benchmarks/hub.py measures your own
  memory:
    guarantee: 400M
    limit: 1G
  # Each student has a disk. Check how many your provider lets one node attach.
  storage:
    capacity: 1Gi
proxy:
  https:
    enabled: true
    hosts: [hub.school.example]
    letsencrypt:
      contactEmail: YOUR-ADDRESS
  # Every picture passes through this proxy, which can use only one core. Thousands of students
  # playing at once need several hubs, such as one for each school.
  chp:
    resources:
      requests: {cpu: "1", memory: 512Mi}
hub:
  config:
    # Do not leave this out: the chart's default lets anyone in with any password.
    JupyterHub:
      authenticator_class: google
    GoogleOAuthenticator:
      client_id: YOUR-ID
      client_secret: YOUR-SECRET
      oauth_callback_url: https://hub.school.example/hub/oauth_callback
      hosted_domain: [school.example]
    Authenticator:
      allow_all: false
      # With one hosted_domain, a name is the address without it: ada, not ada@school.example.
      allowed_users: [first-student, second-student]
