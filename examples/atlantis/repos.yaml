# Atlantis's server-side configuration. Put plansift on the server's PATH, and the script `review`
# and your plansift.yml in /etc/atlantis. Set GITHUB_TOKEN in the server's environment.
repos:
  - id: /.*/
    workflow: plansift

workflows:
  plansift:
    plan:
      steps:
        - init
        - plan
        - show
        - run: /etc/atlantis/review plan
    apply:
      steps:
        - run: /etc/atlantis/review apply
        - apply
