- id: aws/api-policy-short-resource
  resources: [aws_api_gateway_rest_api, aws_api_gateway_rest_api_policy]
  explains:
    - path: policy<policy>.Statement[*].*Resource[*]
      rewrite: [{ from: "^execute-api:/", to: "{execution_arn}/" }]
    # The policy resource does not hold its account, nor its region before version 6.
    - path: policy<policy>.Statement[*].*Resource[*]
      rewrite:
        - { from: '^arn:aws[a-z-]*:execute-api:([a-z0-9-]+):\d{12}:', to: "$1:" }
        - { from: "^execute-api:/", to: "{region}:{rest_api_id}/" }
      when: { $after: { $regex: "execute-api:/.*" }, rest_api_id: $set, region: $set }
    - path: policy<policy>.Statement[*].*Resource[*]
      rewrite:
        - { from: '^arn:aws[a-z-]*:execute-api:[a-z0-9-]+:\d{12}:', to: "" }
        - { from: "^execute-api:/", to: "{rest_api_id}/" }
      when: { $after: { $regex: "execute-api:/.*" }, rest_api_id: $set, region: $unset }
  why: API Gateway expands `execute-api:/` in a resource policy to the API's own ARN.
  fix: Attach the policy with `aws_api_gateway_rest_api_policy` and start each resource with the API's `execution_arn`.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/41696
  examples:
    noise:
      - before:
          execution_arn: arn:aws:execute-api:us-east-1:123456789012:abc123
          policy: '{"Statement":[{"Effect":"Allow","Resource":"arn:aws:execute-api:us-east-1:123456789012:abc123/prod/*"}]}'
        after:
          execution_arn: arn:aws:execute-api:us-east-1:123456789012:abc123
          policy: '{"Statement":[{"Effect":"Allow","Resource":"execute-api:/prod/*"}]}'
      - type: aws_api_gateway_rest_api_policy
        before: { rest_api_id: abc123, policy: '{"Statement":[{"Resource":"arn:aws:execute-api:us-east-1:123456789012:abc123/*"}]}' }
        after: { rest_api_id: abc123, policy: '{"Statement":[{"Resource":"execute-api:/*"}]}' }
    real:
      - type: aws_api_gateway_rest_api_policy
        before: { rest_api_id: abc123, policy: '{"Statement":[{"Resource":"arn:aws:execute-api:us-east-1:123456789012:xyz789/*"}]}' }
        after: { rest_api_id: abc123, policy: '{"Statement":[{"Resource":"execute-api:/*"}]}' }
      - type: aws_api_gateway_rest_api_policy
        before: { rest_api_id: abc123, policy: '{"Statement":[{"Resource":"arn:aws:execute-api:us-east-1:210987654321:abc123/*"}]}' }
        after: { rest_api_id: abc123, policy: '{"Statement":[{"Resource":"arn:aws:execute-api:us-east-1:123456789012:abc123/*"}]}' }
      - after:
          execution_arn: arn:aws:execute-api:us-east-1:123456789012:abc123
          policy: '{"Statement":[{"Effect":"Allow","Resource":"execute-api:/*"}]}'

- id: aws/gateway-response-defaults
  resources: [aws_api_gateway_gateway_response]
  explains:
    - path: status_code
      server-default: 400
      when: { response_type: { $one-of: [BAD_REQUEST_BODY, BAD_REQUEST_PARAMETERS] } }
    - path: status_code
      server-default: 401
      when: { response_type: UNAUTHORIZED }
    - path: status_code
      server-default: 403
      when:
        response_type:
          $one-of: [ACCESS_DENIED, EXPIRED_TOKEN, INVALID_API_KEY, INVALID_SIGNATURE, MISSING_AUTHENTICATION_TOKEN, WAF_FILTERED]
    - path: status_code
      server-default: 404
      when: { response_type: RESOURCE_NOT_FOUND }
    - path: status_code
      server-default: 413
      when: { response_type: REQUEST_TOO_LARGE }
    - path: status_code
      server-default: 415
      when: { response_type: UNSUPPORTED_MEDIA_TYPE }
    - path: status_code
      server-default: 429
      when: { response_type: { $one-of: [QUOTA_EXCEEDED, THROTTLED] } }
    - path: status_code
      server-default: 500
      when: { response_type: { $one-of: [API_CONFIGURATION_ERROR, AUTHORIZER_CONFIGURATION_ERROR, AUTHORIZER_FAILURE] } }
    - path: status_code
      server-default: 504
      when: { response_type: { $one-of: [INTEGRATION_FAILURE, INTEGRATION_TIMEOUT] } }
    - path: response_templates
      server-default: { application/json: '{"message":$context.error.messageString}' }
  why: API Gateway fills in the standard status code and template of each response type.
  fix: Declare the default.
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/48260
  examples:
    noise:
      - before: { response_type: THROTTLED, status_code: "429" }
        after: { response_type: THROTTLED, status_code: null }
    real:
      - before: { response_type: THROTTLED, status_code: "403" }

- id: aws/http-api-passthrough
  resources: [aws_apigatewayv2_integration]
  path: passthrough_behavior
  server-default: WHEN_NO_MATCH
  why: Only WebSocket APIs store `passthrough_behavior`, and `WHEN_NO_MATCH` is its default.
  fix: Upgrade the provider, and leave the argument out for an HTTP API.
  fix-hcl: ""
  reference: https://github.com/hashicorp/terraform-provider-aws/issues/13893
  examples:
    noise:
      - before: { passthrough_behavior: "" }
        after: { passthrough_behavior: WHEN_NO_MATCH }
    real:
      - before: { passthrough_behavior: NEVER }

- id: aws/stage-cache-off
  resources: [aws_api_gateway_stage]
  path: cache_cluster_size
  inert: true
  when: { cache_cluster_enabled: $zero }
  why: A stage without a cache has no use for a cache size.
  fix: Set `cache_cluster_size` only when the cache is on, and upgrade the provider.
  reference: https://github.com/hashicorp/terraform-provider-aws/pull/30588
  examples:
    noise:
      - before: { cache_cluster_enabled: false, cache_cluster_size: "0.5" }
        after: { cache_cluster_enabled: false, cache_cluster_size: null }
    real:
      - before: { cache_cluster_enabled: true, cache_cluster_size: "0.5" }
        after: { cache_cluster_enabled: true, cache_cluster_size: "1.6" }
