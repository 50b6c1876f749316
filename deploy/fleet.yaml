apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: footwork
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: default
          portPolicy: Dynamic
          containerPort: 47800
          protocol: UDP
        - name: web
          portPolicy: Dynamic
          containerPort: 8080
          protocol: TCPUDP  # one number for both, as a page expects
      health:
        initialDelaySeconds: 30  # a large level needs longer to load
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          containers:
            - name: footwork
              image: footwork:0.3.0  # put your own registry before it
              args: [arena, --agones, --web, "8080", --metrics, "0.0.0.0:9100", --identity, /run/footwork/identity.pem]
              ports:
                - name: metrics
                  containerPort: 9100
              resources:
                # No limit on the processor: being throttled would delay ticks.
                requests: {cpu: 500m, memory: 256Mi}
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - name: identity
                  mountPath: /run/footwork
          volumes:
            - name: identity
              emptyDir: {medium: Memory}
