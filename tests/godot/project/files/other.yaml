# Some YAML that has nothing to do with kartwit.
greeting: hello
