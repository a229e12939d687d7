#!/bin/sh
# Records three plans of this module with Terraform and the AWS provider. Nothing is asked of AWS.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -R "$here/main.tf" "$here/modules" "$work"
cd "$work"

record() {
    name=$1
    shift
    terraform plan -out=tfplan -var team=shop "$@" >/dev/null
    terraform show -json tfplan | jq -c '.planned_values = {} | del(.relevant_attributes)' >"$here/$name.json"
}

terraform init >/dev/null
terraform apply -auto-approve >/dev/null
record tag
record public -var 'reader=*'
record no-tls -var require_tls=false
